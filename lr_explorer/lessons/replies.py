"""What to tell a learner about each slip. No message gives the answer."""

from lr_core import InputError
from lr_core.exercises.slips import Slip
from lr_explorer.settings.kinds import ANY_NUMBER
from lr_explorer.text.translation import N_

BY_HAND = {
    Slip.UNKNOWN: N_(
        "That is not it. Work from the numbers in the graph, and give two decimal places or more."
    ),
    Slip.SIGN: N_("The size is right, but the sign is wrong. Follow each minus sign through the formula."),
    Slip.NO_BIAS: N_("You have added the products and left out the bias."),
    Slip.EXPONENT_SIGN: N_("The exponent has the wrong sign: σ(z) = 1/(1 + e⁻ᶻ)."),
    Slip.LOG10: N_("That is the logarithm to base 10. The loss uses the natural logarithm, ln."),
    Slip.OTHER_LABEL: N_(
        "That would be right for the other label. Look at y, and keep the term that it leaves."
    ),
    Slip.LOCAL_ONLY: N_("That is only the edge's local derivative. Multiply it by the next node's gradient."),
    Slip.NO_LOCAL: N_("That is only the next node's gradient. Multiply it by the edge's local derivative."),
    Slip.SLOPE_TWICE: N_(
        "The sigmoid's slope is in there twice. The prediction minus the label already holds it."
    ),
    Slip.OWN_VALUE: N_(
        "You multiplied by the parameter's own value. Its local derivative is what multiplies it in z: "
        "the input for a weight, and 1 for the bias."
    ),
    Slip.SKIPPED_SIGMOID: N_(
        "You have skipped a node. Use the gradient at z, not the one at the prediction."
    ),
    Slip.NO_MEAN: N_("The 1/m is missing: that is the sum, and the cost is the mean."),
    Slip.EXTRA_MEAN: N_(
        "That is the mean. In this notation the loss is a sum, so there is nothing to divide by."
    ),
    Slip.ASCENT: N_("That step goes uphill. Descent subtracts the learning rate times the gradient."),
    Slip.NO_RATE: N_("The learning rate is missing: multiply the gradient by it before you subtract."),
    Slip.STEP_ONLY: N_("That is the change. Add it to the old weight."),
}

IN_CODE = BY_HAND | {
    Slip.UNKNOWN: N_(
        "The result is wrong, and matches none of the usual slips. Try one pass over x = (1, 2), y = 1 from "
        "w = (0.5, −0.25), b = 0 at rate 1: it should give w = (1, 0.75), b = 0.5."
    ),
    Slip.NO_RETURN: N_("The function returns nothing. End it with: return w, b"),
    Slip.SHAPE: N_("Return two things: w, a flat array with one weight for each feature, and b, one number."),
    Slip.UNCHANGED: N_("w and b come back as they went in. Update them inside the loop."),
    Slip.ASCENT: N_("The steps go uphill. Check that dz is a − y, and that the update subtracts."),
    Slip.EXTRA_MEAN: N_("The steps are m times too short: you divide by m once too often."),
    Slip.NO_SIGMOID: N_("The sigmoid is missing: dz is σ(z) − y, not z − y."),
    Slip.FIXED_BIAS: N_("w is updated, but b never is."),
    Slip.STALE: N_("The predictions come from the starting w and b. Work them out again for every step."),
    Slip.ONE_PASS: N_("Only one pass is made. Is the return inside the loop?"),
    Slip.PASS_SHORT: N_("The loop makes one pass too few."),
    Slip.LATE_BIAS: N_("db is worked out after w has moved. Take both gradients first, then update both."),
    Slip.OTHER_METHOD: N_(
        "That is the other method. Single-sample descent updates after every sample, and batch descent once "
        "in each pass."
    ),
}


def typed_number(text: str) -> float:
    try:
        return ANY_NUMBER.read(text.strip().replace(",", ".").replace("－", "-").replace("。", "."))
    except ValueError:
        raise InputError("Type one number, such as −0.25. A formula is not worked out.") from None
