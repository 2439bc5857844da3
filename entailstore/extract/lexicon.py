"""The classes of words that several groups of rules share."""

from entailstore.words.grammar import word_set as words

DOWN = words("reduced decreased lower lowered less fewer diminished lessened attenuated shorter shortened smaller")
UP = words("increased higher elevated raised greater more heightened longer prolonged larger")
DIRECTION_OF_MODIFIER = (
    dict.fromkeys(DOWN, "reduce")
    | dict.fromkeys(UP, "increase")
    | dict.fromkeys(words("improved better enhanced"), "improve")
    | dict.fromkeys(words("worse worsened poorer impaired"), "worsen")
    | {"delayed": "delay"}
)
DIRECTION_OF_NOUN = (
    dict.fromkeys(words("reduction decrease decline drop fall lowering"), "reduce")
    | dict.fromkeys(words("increase rise elevation"), "increase")
    | dict.fromkeys(words("improvement enhancement"), "improve")
    | dict.fromkeys(words("worsening deterioration"), "worsen")
    | {"relief": "relieve", "prevention": "prevent", "inhibition": "inhibit", "suppression": "suppress"}
)

CAUSING = words("cause produce induce yield provide confer achieve") | {
    "lead to",
    "result in",
    "bring about",
    "give rise to",
    "contribute to",
}
CHANGING = words(
    """reduce decrease lower lessen diminish minimize minimise cut increase raise elevate heighten double triple boost
    improve worsen affect influence alter change modify prevent delay slow shorten prolong limit control relieve
    alleviate ease attenuate enhance inhibit suppress eliminate promote accelerate mitigate halve ameliorate"""
)
BENEFITING = CHANGING | words("cure heal stop protect kill manage avoid maintain block counteract reverse restore help")

EFFECTS = (BENEFITING | CAUSING) | words(
    """treat trigger harm damage irritate soothe calm aggravate exacerbate impair disrupt stimulate activate benefit aid
    fight combat lead result shrink weaken strengthen dilate constrict contribute curb hinder destroy regulate"""
)
"""Verbs by which one thing acts on another. Questions ask about these, so doubt about them yields nothing."""
COMPELLING = words("force compel persuade convince oblige")

LIGHT_NOUNS = words(
    """risk chance likelihood odds probability incidence prevalence occurrence frequency rate severity intensity
    duration length level concentration amount number degree extent symptom sign development onset progression
    recurrence spread growth production need episode score feeling sensation"""
)
"""Nouns that measure another concept, which is the one that people ask about."""

PEOPLE = words(
    """patient people person child adult woman man infant participant subject individual client adolescent volunteer
    smoker survivor mother boy girl newborn neonate baby student worker athlete those population elderly male female
    mouse rat rabbit dog pig animal human monkey"""
)
TIMES = words(
    """time day week month year hour minute second decade century period baseline moment morning evening night today
    yesterday tomorrow date january february march april may june july august september october november december monday
    tuesday wednesday thursday friday saturday sunday min h end beginning start follow-up"""
)
UNITS = words(
    """% percent cent mg g kg ml l mcg μg µg mmol cm mm m iu gy mmhg million billion thousand hundred dollar lb oz kcal
    millimeter centimeter mph ppm hz"""
)
CONTROLS = words("placebo control controls sham saline baseline vehicle comparator comparison")
"""What a treatment is compared with, and which does nothing itself."""

KINDS = words("type kind form sort class subtype variety category example species group family")
RESULTING = words("cause lead result")
HEDGING_ADJECTIVES = words("possible potential probable likely putative suspected presumed apparent plausible")
ADVERBIAL_NOUNS = TIMES | words(
    """way manner fashion addition fact case example instance result part general particular turn order total average
    contrast comparison extent degree term regard respect basis course detail table figure study trial analysis group
    point stage rate place hand whole context spite lieu accordance conjunction response effort attempt occasion behalf
    favor favour front light view presence absence combination purpose reason age past future cost
    face direction matter setting row action exchange return quest search pursuit circumstance pace proportion"""
)
"""After a preposition, these tell when or how, and name no participant."""
