"""The next more general concept of a name, where there is a sound reason for one."""

import re
from typing import Literal

from entailstore.words.grammar import PREPOSITIONS, word_set
from entailstore.words.names import canonical_name, is_generic
from entailstore.words.senses import is_body_part, wordnet_class

Reason = Literal["modifier", "wordnet"]

# Severity and time narrow whatever they modify.
NARROWING = word_set(
    """severe mild moderate serious intense extreme slight acute subacute chronic persistent recurrent recurring
    intermittent occasional frequent regular daily nightly weekly constant sudden temporary transient permanent
    long-term short-term longstanding long-standing lifelong postoperative post-operative preoperative pre-operative
    perioperative intraoperative postsurgical post-surgical postpartum postnatal prenatal antenatal perinatal
    nocturnal nighttime daytime seasonal early-onset late-onset new-onset early-stage late-stage end-stage
    advanced-stage life-threatening fatal debilitating intractable unbearable excruciating vigorous
    strenuous mild-to-moderate moderate-to-severe moderate-severe"""
)
# These narrow an ailment, but "delayed healing" is less healing and a "minor league" is no mild one.
NARROWING_AILMENTS = word_set(
    """delayed prolonged early late major minor advanced metastatic localized localised invasive relapsed anticipatory
    breakthrough refractory uncontrolled untreated episodic progressive heavy sharp dull significant childhood pediatric
    paediatric neonatal gestational congenital hereditary inherited bacterial viral fungal neuropathic benign
    malignant"""
)
# What keeps its meaning wherever in the body it is. "Depression", "failure" and "attack" do not.
LOCAL_AILMENTS = word_set(
    """pain ache cramp cramping spasm stiffness soreness tenderness discomfort numbness swelling edema oedema bleeding
    hemorrhage haemorrhage inflammation infection injury fracture ulcer rash lesion irritation itching abscess cyst
    polyp cancer tumor tumour neoplasm carcinoma adenocarcinoma sarcoma lymphoma melanoma metastasis thrombosis
    fibrosis neuropathy toxicity disease"""
)
AILMENTS = LOCAL_AILMENTS | word_set(
    """nausea vomiting emesis diarrhea diarrhoea constipation fever headache migraine fatigue cough dizziness insomnia
    anxiety depression asthma diabetes hypertension obesity anemia anaemia neutropenia leukemia leukaemia pneumonia
    meningitis hepatitis seizure epilepsy stroke dementia delirium sepsis allergy arthritis complication illness"""
)
# "Cancer-related mortality" is a share of a measure, not a kind of it.
MEASURES = word_set("mortality death survival morbidity cost life score rate level outcome quality")
DIRECTIONS = word_set(
    """no not non without less fewer more low lower high higher reduced decreased increased improved improving poor
    reducing preventing anti suspected possible potential"""
)
SIDES = word_set("upper left right bilateral unilateral")
LOWER_PARTS = word_set("back abdominal limb extremity leg respiratory urinary gastrointestinal")
MORE_SITES = word_set("respiratory urinary colorectal musculoskeletal oral ovarian cervical gastrointestinal blood")

GRADE = re.compile(r"(?:grade|stage) [≥>]?=? ?(?:[0-5]|iv|i{1,3})[a-c]?(?:(?:[-/]| or | to )(?:[1-5]|iv|i{1,3}))?\+? ")
SUBTYPE = re.compile(
    r"(?:(?:non-?)?small[- ]cell|\S+-(?:positive|negative|resistant|sensitive)) (?=.*(?:cancer|carcinoma)$)"
    r"|type (?:[12]|ii?) (?=diabetes)"
)
CAUSED = re.compile(r"(.+?)[- ](?:induced|related|associated|acquired) (.+)")
CONNECTORS = ("to", "and", "or")


def broader(name: str) -> list[tuple[str, Reason]]:
    """The concepts directly above a canonical name, each with its reason. Following them never leads in a circle."""
    rest = _without_modifier(name)
    if rest and not is_generic(rest) and rest.split()[0] not in (*PREPOSITIONS, *CONNECTORS):
        return [(canonical_name(rest), "modifier")]
    parent = wordnet_class(name)
    return [(parent, "wordnet")] if parent else []


def _without_modifier(name: str) -> str | None:
    words = name.split()
    if len(words) < 2:
        return None
    head = next((words[index - 1] for index, word in enumerate(words) if index and word in PREPOSITIONS), words[-1])
    if len(words) > 3 and words[1] in CONNECTORS and {words[0], words[2]} <= NARROWING | NARROWING_AILMENTS:
        return _without_modifier(" ".join(words[2:]))  # "moderate to severe pain"
    if words[0] in NARROWING or (words[0] in NARROWING_AILMENTS and head in AILMENTS):
        return " ".join(words[1:])
    if match := GRADE.match(name) or SUBTYPE.match(name):
        return name[match.end() :]
    if match := CAUSED.fullmatch(name):
        cause = set(re.split("[- ]", match[1]))
        if head not in MEASURES and cause.isdisjoint(PREPOSITIONS | DIRECTIONS | {"and", "or"}):
            return match[2]
    return _without_site(words) if head in LOCAL_AILMENTS else None


def _without_site(words: list[str]) -> str | None:
    if words[0] in LOCAL_AILMENTS and words[1] in ("of", "in"):
        return words[0] if _is_site(words[2:]) else None
    if words[-1] not in LOCAL_AILMENTS:
        return None
    is_side = words[0] in SIDES or (words[0] in ("low", "lower") and words[1] in LOWER_PARTS)
    if is_side and _is_site(words[1:-1]):
        return " ".join(words[1:])
    return words[-1] if _is_site(words[:-1]) else None


def _is_site(words: list[str]) -> bool:
    parts = [word for word in words if word not in ("and", "or")]
    return bool(parts) and (
        is_body_part(" ".join(words)) or all(word in MORE_SITES or is_body_part(word) for word in parts)
    )
