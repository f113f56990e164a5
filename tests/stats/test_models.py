import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import ndtr

import fourfold as ff
from fourfold.stats.latent import both_pass, enough_pass
from tests.reference import MODELS, exactly

ZOMBIE = ff.BinaryTest(sensitivity=0.997, specificity=0.992)
rates = st.floats(0.001, 0.999)
correlations = st.floats(0, 1)


def each(name):
    return pytest.mark.parametrize("row", MODELS[name])


def procedure(row):
    if row["rule"] == "single":
        return ZOMBIE
    retest = ZOMBIE.retest_positives if "AND" in row["rule"] else ZOMBIE.retest_negatives
    return retest(correlation=row["rho"])


def four(test):
    return [test.sensitivity, test.fnr, test.fpr, test.specificity]


def test_the_zombie_marker():
    known = MODELS["zombie_latent"]
    marker = ff.Marker(healthy=stats.norm(0, 1), sick=stats.norm(known["d_prime"], 1))
    assert marker.auc == exactly(known["auc"])
    assert four(marker.at(-known["z_healthy"])) == exactly([0.997, 0.003, 0.008, 0.992])
    assert [ZOMBIE.lr_positive, ZOMBIE.lr_negative] == exactly([known["lr_pos"], known["lr_neg"]])


@each("zombie_rates")
def test_retest_rates(row):
    test = procedure(row)
    assert four(test) == exactly([row["se"], row["fnr"], row["fpr"], row["sp"]])
    marker = ff.Marker.separated_by(MODELS["zombie_latent"]["d_prime"])
    rival = marker.at(marker.best_threshold(specificity=test.specificity))
    assert rival.fnr == exactly(row["single_reading_fnr_at_same_fpr"])


@each("zombie_counts")
def test_retest_counts(row):
    people = {"prevalence": row["prevalence"], "population": 100_000}
    table = procedure(row).screen(**people)
    for name in ("tp", "fp", "fn", "tn", "ppv", "npv"):
        assert getattr(table, name) == exactly(row[name])
    assert procedure(row).tests_used(**people) == exactly(row["tests_used"])


def test_rounds_follow_the_people():
    first, second = ZOMBIE.retest_positives().rounds(prevalence=0.1, population=100_000)
    assert [first.tp, first.fp] == exactly([9970, 720])
    assert [second.tp, second.fn, second.fp, second.tn] == exactly([9940.09, 29.91, 5.76, 714.24])
    _, second = ZOMBIE.retest_negatives().rounds(prevalence=0.1, population=100_000)
    assert [second.tp, second.fn, second.fp, second.tn] == exactly([29.91, 0.09, 714.24, 88565.76])


def test_votes_broadcast():
    k, n, rho, fnr, fpr = (
        [row[key] for row in MODELS["zombie_k_of_n"]] for key in ("k", "n", "rho", "fnr", "fpr")
    )
    votes = ZOMBIE.vote(at_least=k, of=n, correlation=rho)
    assert votes.fnr == exactly(fnr)
    assert votes.fpr == exactly(fpr)


@each("majority_limit")
def test_error_floor(row):
    floor = ZOMBIE.endless_majority(correlation=row["rho"])
    assert [floor.fnr, floor.fpr] == exactly([row["fnr"], row["fpr"]])


@each("far_tails")
def test_far_tails(row):
    for chance in (both_pass(row["z"], row["z"], row["rho"]), enough_pass(row["z"], 2, 2, row["rho"])):
        assert chance == exactly(row["p_both"]) if row["p_both"] > 1e-30 else 0 <= chance < 1e-30


@each("bvn_cdf")
def test_bivariate_normal(row):
    assert both_pass(row["h"], row["k"], row["rho"]) == exactly(row["p"])


@pytest.mark.parametrize("rho", [-0.9999, -0.9, -0.2, 0.3, 0.99, 0.999999])
@pytest.mark.parametrize(("h", "k"), [(-3, 2.99), (0.001, 0), (-5, -2), (4, -6), (1.5, 1.5)])
def test_bivariate_normal_against_mpmath(h, k, rho):
    with mpmath.workdps(45):
        root = mpmath.sqrt(1 - mpmath.mpf(rho) ** 2)
        steps = sorted(x for x in (-14, -8, -4, 0, k / rho - 10 * root, k / rho, h - 0.1) if x < h)
        known = mpmath.quad(lambda x: mpmath.npdf(x) * mpmath.ncdf((k - rho * x) / root), [-40, *steps, h])
    assert (
        both_pass(h, k, rho) == exactly(float(known)) if known > 1e-30 else 0 <= both_pass(h, k, rho) < 1e-29
    )


@pytest.mark.parametrize(("k", "n", "rho"), [(51, 101, 0.005), (51, 101, 0.011), (1, 25, 0.05), (3, 5, 0.99)])
def test_votes_against_mpmath(k, n, rho):
    def given_person(u):
        one = mpmath.ncdf((-1 + mpmath.sqrt(rho) * u) / mpmath.sqrt(1 - rho))
        return mpmath.npdf(u) * mpmath.betainc(k, n - k + 1, 0, one, regularized=True)

    with mpmath.workdps(30):
        known = mpmath.quad(given_person, [-12, -4, 0, 0.7, 1, 1.3, 2, 4, 6, 8, 13])
    assert enough_pass(-1, k, n, rho) == exactly(float(known))


@given(rates, rates, correlations)
def test_a_vote_of_two_is_a_retest(sensitivity, specificity, rho):
    test = ff.BinaryTest(sensitivity=sensitivity, specificity=specificity)
    assert four(test.vote(at_least=2, of=2, correlation=rho)) == exactly(
        four(test.retest_positives(correlation=rho))
    )
    assert four(test.vote(at_least=1, of=2, correlation=rho)) == exactly(
        four(test.retest_negatives(correlation=rho))
    )
    assert four(test.vote(at_least=1, of=1, correlation=rho)) == exactly(four(test))


@given(rates, rates, st.floats(-1, 1))
def test_and_plus_or_is_the_sum_of_the_two(one, other, rho):
    a, b = ff.BinaryTest(sensitivity=one, fpr=other), ff.BinaryTest(sensitivity=other, fpr=0.0)
    series, parallel = ff.both(a, b, correlation=rho), ff.either(a, b, correlation=rho)
    assert series.sensitivity + parallel.sensitivity == exactly(one + other)
    assert series.sensitivity + series.fnr == exactly(1)
    assert [series.fpr, parallel.fpr] == exactly([0, other])


def test_correlated_retests_do_not_chain():
    with pytest.raises(ValueError, match="vote"):
        ZOMBIE.retest_positives(correlation=0.5).retest_positives()
    with pytest.raises(ValueError, match="vote"):
        ZOMBIE.retest_positives().retest_positives(correlation=0.5)


@each("two_tests_dprime")
def test_best_straight_boundary(row):
    pair = ff.MarkerPair(separations=(row["d1"], row["d2"]), correlation=row["rho"])
    assert [pair.separation, pair.auc, pair.best.auc] == exactly([row["d_prime"], row["auc"], row["auc"]])
    assert pair.balanced_error == exactly(row["balanced_error"])


@each("two_tests_rules")
def test_rules_for_two_scores(row):
    pair = ff.MarkerPair(separations=(row["d1"], row["d2"]), correlation=row["rho"])
    cut = stats.norm.ppf(row["each_test_sp"])
    tests = pair.first.at(cut), pair.second.at(cut)
    for name, ways in {"and": (pair.both, ff.both), "or": (pair.either, ff.either)}.items():
        for test in (ways[0](cut, cut), ways[1](*tests, correlation=row["rho"])):
            assert [test.sensitivity, test.fpr] == exactly([row[f"{name}_se"], row[f"{name}_fpr"]])
    known = row["se_at_overall_fpr_0.05"]
    for name, marker in {
        "test1": pair.first,
        "plain_sum": pair.weighted(1, 1),
        "best_linear": pair.best,
    }.items():
        assert marker.at(marker.best_threshold(specificity=0.95)).sensitivity == exactly(known[name])
    for name, rule in {"and_common_cutoff": "both", "or_common_cutoff": "either"}.items():
        cut = pair.common_threshold(rule, fpr=0.05)
        assert getattr(pair, rule)(cut, cut).sensitivity == exactly(known[name])


def test_scores_that_copy_or_mirror_each_other():
    copies, mirrors = (ff.MarkerPair(separations=(1, 1), correlation=rho) for rho in (1, -1))
    assert [copies.separation, copies.both(1, 1).fpr, copies.either(1, 1).fpr] == exactly(
        [1, ndtr(-1), ndtr(-1)]
    )
    assert [mirrors.both(1, 1).fpr, mirrors.either(1, 1).fpr] == exactly([0, 2 * ndtr(-1)])
    assert (mirrors.separation, mirrors.auc) == (np.inf, 1)
    assert mirrors.best.auc == exactly(1)


def test_a_curved_boundary():
    row = MODELS["quadratic_lr_rule"]
    pair = ff.MarkerPair(separations=(1, 1), correlation=row["rho_healthy"], sick_correlation=row["rho_sick"])
    test = pair.likelier_sick()
    assert [test.sensitivity, test.fpr] == exactly([row["se"], row["fpr"]])


@each("cost_thresholds")
def test_cheapest_rule(row):
    marker = ff.Marker(healthy=stats.norm(row["mu0"], row["sd0"]), sick=stats.norm(row["mu1"], row["sd1"]))
    costs = {"miss_cost": row["c_fn"], "false_alarm_cost": row["c_fp"]}
    rule = marker.best_rule(prevalence=row["prevalence"], **costs)
    assert rule.cuts == exactly(row["cuts"])
    assert [rule.test.sensitivity, rule.test.fpr] == exactly([row["se"], row["fpr"]])
    assert rule.test.screen(prevalence=row["prevalence"]).expected_cost(**costs) == exactly(
        row["expected_cost"]
    )
    single = {"above": row["cuts"], "everyone": [-np.inf], "nobody": [np.inf]}
    if row["positive"] in single:
        assert [marker.best_threshold(prevalence=row["prevalence"], **costs)] == exactly(
            single[row["positive"]]
        )


@given(
    st.floats(-2, 5),
    st.floats(0.3, 3),
    rates,
    st.floats(0.1, 100),
    st.sampled_from([stats.norm, stats.uniform]),
)
def test_no_threshold_beats_the_best(mean, spread, prevalence, miss_cost, family):
    marker = ff.Marker(healthy=family(0, 1), sick=family(mean, spread))
    others = marker.confusion(np.linspace(-15, 20, 3001), prevalence=prevalence)

    def best(**aim):
        return marker.confusion(marker.best_threshold(prevalence=prevalence, **aim), prevalence=prevalence)

    cost = best(miss_cost=miss_cost).expected_cost(miss_cost=miss_cost)
    assert cost <= others.expected_cost(miss_cost=miss_cost).min() + 1e-9
    for by, name in {"f1": "f1", "youden": "informedness", "accuracy": "accuracy"}.items():
        assert getattr(best(by=by), name) >= getattr(others, name).max() - 1e-9


@pytest.mark.parametrize(
    ("healthy", "sick", "auc"),
    [
        (stats.expon(scale=1), stats.expon(scale=3), 0.75),
        (stats.uniform(0, 2), stats.uniform(1, 2), 0.875),
        (stats.uniform(0, 1), stats.uniform(5, 1), 1),
        (stats.cauchy(0), stats.cauchy(2), 0.75),
        (stats.lognorm(1), stats.lognorm(1, scale=np.e), ndtr(0.5**0.5)),
        (stats.Normal(mu=0, sigma=3), stats.Normal(mu=5, sigma=4), ndtr(1)),
    ],
)
def test_any_continuous_distribution(healthy, sick, auc):
    assert ff.Marker(healthy=healthy, sick=sick).auc == exactly(auc)


def test_average_precision_of_a_model():
    # With FPR = sensitivity², PPV = p / (p + (1 - p) x sensitivity), whose integral is a logarithm.
    marker, p = (
        ff.Marker(healthy=stats.expon(scale=1), sick=stats.expon(scale=2)),
        np.array([0.001, 0.1, 0.5]),
    )
    assert marker.average_precision(prevalence=p) == exactly(-p / (1 - p) * np.log(p))
    assert marker.partial_auc(max_fpr=0.25) == exactly(2 / 3 * 0.25**1.5)
    assert marker.partial_auc(min_sensitivity=0.5) == exactly(0.5 - (1 - 0.5**3) / 3)


def test_tiny_rates_keep_their_digits():
    marker = ff.Marker(healthy=stats.norm(0, 1), sick=stats.norm(2, 1))
    assert marker.at(9).fpr == exactly(1.1285884059538e-19)
    assert marker.confusion(9, prevalence=0.5).text("specificity") == "over 99.999999%"


def test_markers_broadcast():
    markers = ff.Marker(healthy=stats.norm(0, 1), sick=stats.norm([1, 2], 1))
    assert markers.at(1).sensitivity == exactly([0.5, ndtr(1)])
    assert markers.auc == exactly(ndtr(np.array([1, 2]) / 2**0.5))
    one = ff.Marker.separated_by(2)
    assert one.best_threshold(prevalence=[0.5, 0.01]) == exactly([1, 1 + np.log(99) / 2])


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: ff.BinaryTest(sensitivity=1.5, specificity=0.9), "between 0 and 1"),
        (lambda: ff.BinaryTest(sensitivity=0.9), "specificity and fpr"),
        (lambda: ff.BinaryTest(sensitivity=[0.1, 0.2], specificity=[0.1, 0.2, 0.3]), "lengths differ"),
        (lambda: ff.BinaryTest(sensitivity="high", specificity=0.9), "must be a number"),
        (lambda: ff.Confusion(tp=-1, fp=0, fn=0, tn=0), "tp cannot be negative"),
        (lambda: ZOMBIE.screen(prevalence=np.nan), "missing or undefined"),
        (lambda: ZOMBIE.vote(at_least=4, of=3), "cannot exceed"),
        (lambda: ZOMBIE.vote(at_least=1.5, of=3), "whole number"),
        (lambda: ZOMBIE.retest_positives(correlation=2), "between -1 and 1"),
        (lambda: ff.Marker(healthy=stats.poisson(2), sick=stats.norm()), "continuous"),
        (lambda: ff.Marker(healthy=stats.norm(0, -1), sick=stats.norm()), "spread"),
        (lambda: ff.Marker(healthy=ff.Bell(0, -1), sick=ff.Bell(1, 1)), "spread"),
        (lambda: ff.both(ZOMBIE, 0.9), "two yes/no tests"),
        (lambda: ff.compare_auc(ZOMBIE, ZOMBIE), "ff.Sample"),
        (lambda: ff.Marker.separated_by(2).best_threshold(prevalence=0, by="f1"), "nobody is sick"),
        (lambda: ff.Marker.separated_by(2).confusion(1), "prevalence="),
        (lambda: ff.Marker.separated_by(2).best_threshold(by="youden", miss_cost=5), "one aim"),
    ],
)
def test_impossible_values_are_named(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
