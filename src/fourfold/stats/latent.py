"""Correlated yes/no results, as correlated normal readings that pass a cut-off.

Nothing here is a difference of near-equal numbers, so a tiny probability keeps its digits.
"""

import numpy as np
from scipy.special import betainc, betaln, log_ndtr, ndtr, ndtri

from .values import Array, Values, plain

# Beyond this a normal tail is 0 in floating point; it stands in for infinity.
_FAR = 40.0


def z_of(yes: Values, no: Values) -> Array:
    """The z with Phi(z) = yes, taken from whichever of the two chances is the smaller."""
    return np.clip(np.where(yes < no, ndtri(yes), -ndtri(no)), -_FAR, _FAR)


# The tanh-sinh rule on (0, 1). Its nodes crowd towards both ends, where `both_pass` is steep.
_T = np.arange(-100, 101) / 32
_NODES = 1 / (1 + np.exp(np.pi * np.sinh(_T)))
_WEIGHTS = np.pi * np.cosh(_T) * _NODES * _NODES[::-1] / 32


def both_pass(h: Values, k: Values, rho: Values) -> Values:
    """P(X < h and Y < k) for standard normals with correlation rho.

    The chance grows with rho at the rate of the density at (h, k) (Plackett's identity). So start
    from rho = 0 or -1, where it is known, and add. SciPy's bivariate CDF has absolute accuracy only.
    """
    h, k, rho = np.broadcast_arrays(np.clip(h, -_FAR, _FAR), np.clip(k, -_FAR, _FAR), rho)
    low, high = np.minimum(h, k), np.maximum(h, k)
    known = np.where(rho < 0, np.maximum(ndtr(low) - ndtr(-high), 0), ndtr(h) * ndtr(k))
    if not rho.any():
        return plain(known)
    # Write the correlation as cos(angle), or as -cos(angle) with k mirrored.
    mirrored = np.where(rho < 0, -k, k)[..., None]
    edge = np.arccos(abs(rho))
    start, width = np.where(rho < 0, 0, edge), np.where(rho < 0, edge, np.pi / 2 - edge)
    half_tan = np.tan((start[..., None] + width[..., None] * _NODES) / 2) ** 2 + 1e-200
    exponent = (h[..., None] + mirrored) ** 2 + (h[..., None] - mirrored) ** 2 / half_tan
    added = np.exp(-exponent * (1 + half_tan) / 8) @ _WEIGHTS * width / (2 * np.pi)
    return plain(np.where(rho == 1, ndtr(low), np.minimum(known + added, ndtr(low))))


def enough_pass(z: Values, k: Values, n: Values, rho: Values) -> Values:
    """The chance that at least k of n readings pass, when each does with chance Phi(z).

    A reading is z + sqrt(rho) U + sqrt(1 - rho) E, with U the person and E fresh noise. Both ways
    to average are exact; each is used where its integrand is smooth enough for an even grid.
    """
    z, k, n, rho = np.broadcast_arrays(z, k, n, rho)
    chance = np.empty(z.shape)
    weak = rho * (n + 1) < 1
    for rows, average in ((weak, _over_people), (~weak, _over_deciding_noise)):
        if rows.any():
            chance[rows] = average(*(values[rows][:, None] for values in (z, k, n, rho)))
    return plain(np.minimum(chance, 1))


def _over_people(z: Array, k: Array, n: Array, rho: Array) -> Array:
    person = np.arange(-13, 13.1, 0.4) if rho.any() else np.zeros(1)
    one_passes = ndtr((z + np.sqrt(rho) * person) / np.sqrt(1 - rho))
    return np.average(betainc(k, n - k + 1, one_passes), weights=np.exp(-(person**2) / 2), axis=1)


def _over_deciding_noise(z: Array, k: Array, n: Array, rho: Array) -> Array:
    """The vote is decided by the k-th largest of the n noises."""
    noise = np.arange(-13, 13, 0.6 / np.sqrt(n.max() + 3))
    log_density = (k - 1) * log_ndtr(-noise) + (n - k) * log_ndtr(noise) - noise**2 / 2
    weights = np.exp(log_density - betaln(k, n - k + 1))
    return np.average(ndtr((z + np.sqrt(1 - rho) * noise) / np.sqrt(rho)), weights=weights, axis=1)
