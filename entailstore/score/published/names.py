"""The names of the twelve similarities, apart from the code that needs SciPy and Numba."""

FUNCTIONS = {"lin": "Lin", "binc": "BInc"}
FORMS = {"slots": "a vector for each slot", "pairs": "a vector of argument pairs", "unary": "two unary templates"}
ARGUMENTS = {"concepts": "concepts", "heads": "head lemmas"}

SIMILARITIES = {
    f"{function}-{form}" + ("-heads" if argument == "heads" else ""): (function, form, argument)
    for argument in ARGUMENTS
    for form in FORMS
    for function in FUNCTIONS
}
"""Name to function, form of template and form of argument, in the order of the classifier's features."""

LIST_LENGTH = 1_000
"""The most premises in a similarity list."""
