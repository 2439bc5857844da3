"""The kind of every noun, spread from a few model-written examples by way of the word vectors."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from entailstore.score.vocabulary import Kind

EXAMPLES = {
    Kind.HARM: """pain ache vomiting dizziness fatigue cough insomnia anxiety stress distress constipation bleeding
        swelling rash itching cramp infection disease disorder syndrome illness cancer tumor carcinoma leukemia lymphoma
        melanoma diabetes hypertension stroke arthritis pneumonia hepatitis dementia injury fracture wound ulcer lesion
        toxicity complication symptom mortality morbidity death relapse recurrence failure damage deficiency disability
        impairment dysfunction weakness loss neutropenia edema thrombosis sepsis allergy addiction mutation defect
        abnormality problem poverty unemployment crime corruption pollution violence inflation debt deficit error
        congestion erosion corrosion drought famine crisis fear threat danger burden waste noise shortage discomfort
        condition attack influenza malaria hypoglycemia dyspnea fraud delay stiffness suffering hunger""",
    Kind.GOOD: """survival quality health wellbeing recovery healing function functioning performance strength fitness
        memory cognition sleep mood appetite fertility immunity adherence compliance satisfaction knowledge skill
        ability capacity mobility balance endurance flexibility efficacy effectiveness efficiency accuracy safety
        security stability productivity growth income profit revenue yield prosperity freedom liberty peace justice
        confidence trust motivation access control outcome prognosis remission response success education awareness
        understanding reliability life vision hearing energy nutrition tolerance sensitivity opportunity happiness
        literacy employment cooperation attention concentration circulation""",
    Kind.REMEDY: """drug medication medicine aspirin morphine steroid corticosteroid metformin statin tamoxifen
        cisplatin penicillin placebo therapy treatment surgery radiotherapy transplant transplantation acupuncture
        massage dialysis injection supplement supplementation vitamin inhibitor blocker agonist antidepressant
        analgesic anesthesia opioid hormone estrogen testosterone cortisol caffeine nicotine tobacco cocaine calcium
        iron zinc sodium glucose protein enzyme acid oxygen diet training yoga counseling intervention regimen dose
        resection immunotherapy rituximab propofol ketamine coffee sugar fat cholesterol antibody chemical""",
    Kind.BODY: """heart liver kidney brain skin bone muscle nerve stomach intestine colon bladder eye ear nose throat
        tongue tooth artery vein vessel blood cell tissue organ gland pancreas spleen uterus ovary breast prostate spine
        joint knee hip arm leg hand foot head neck chest abdomen membrane neuron marrow node cord tract cortex thyroid
        esophagus body cavity nucleus chromosome ventricle airway""",
    Kind.AGENT: """patient child woman man adult infant person people parent mother doctor nurse physician surgeon
        provider researcher participant student teacher worker farmer soldier king president citizen family government
        congress agency company court army committee organization institute administration church party union bank
        senate council team police lincoln roosevelt napoleon american lawyer author employee customer group
        department ministry corporation regulator nih cdc""",
    Kind.PLACE: """city town village country nation state region area land territory empire kingdom colony island
        river mountain sea ocean forest desert france china india europe africa america britain rome paris london texas
        hospital school clinic home building market world continent coast valley province""",
    Kind.GERM: """pathogen microbe microorganism germ organism parasite fungus yeast mold worm mosquito tick louse
        insect pest weed hiv hpv salmonella staphylococcus streptococcus coli strain spore protozoa animal plant mouse
        rat fish bird dog cattle tree species""",
    Kind.THING: """book law bill act treaty contract report paper letter film song painting car ship machine engine
        device computer software tool weapon bridge road product good food crop rice wheat oil coal gold steel money
        tax fund loan document image test questionnaire instrument equipment material water""",
    Kind.OTHER: """process change event time year period stage system structure pattern method approach idea theory
        policy program plan reform movement war election trade activity behavior action use effect result factor role
        difference relationship expression production development pressure temperature weight volume price cost
        demand supply speed flow gene analysis study trial data information culture religion language power work age
        exposure intake consumption secretion metabolism signal reaction history issue part way""",
}
CONFIDENT = 0.4


def classify(entries: list[str], vectors: np.ndarray) -> np.ndarray:
    index = {entry: position for position, entry in enumerate(entries)}
    examples = {index[word]: kind for kind, words in EXAMPLES.items() for word in words.split() if word in index}
    model = LogisticRegression(C=0.1, max_iter=300).fit(vectors[list(examples)], list(examples.values()))
    probabilities = model.predict_proba(vectors)
    kinds = np.where(probabilities.max(axis=1) > CONFIDENT, probabilities.argmax(axis=1), Kind.OTHER)
    kinds[list(examples)] = list(examples.values())
    kinds[0] = Kind.OTHER
    return kinds
