"""What a study reports when the test that stands in for the truth makes errors too."""

from .binary import BinaryTest, both, either
from .confusion import Confusion
from .values import Values


def judged_by(
    test: BinaryTest,
    *,
    reference: BinaryTest,
    prevalence: Values,
    population: Values = 1,
    correlation: Values = 0,
) -> Confusion:
    """The table of `test` with the result of `reference`, and not the truth, in the columns.

    >>> perfect = BinaryTest(sensitivity=1, specificity=1)
    >>> reference = BinaryTest(sensitivity=0.8, specificity=1)
    >>> judged_by(perfect, reference=reference, prevalence=0.5).text("specificity")
    '83.3%'
    """
    called_sick, called_healthy = (
        rule(reference, test, correlation=correlation).rounds(prevalence=prevalence, population=population)[1]
        for rule in (both, either)
    )
    return Confusion(
        tp=called_sick.tp + called_sick.fp,
        fn=called_sick.fn + called_sick.tn,
        fp=called_healthy.tp + called_healthy.fp,
        tn=called_healthy.fn + called_healthy.tn,
    )
