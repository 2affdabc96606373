"""The lasso and the elastic net: exact zeros, and a duality gap that proves each answer."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from helpers.solvers.centering import Centered, center
from helpers.solvers.dual_newton import newton_path
from helpers.solvers.duality import TOLERANCE, relative_gaps, sharper_gaps
from helpers.solvers.homotopy import MANY, follow_path
from helpers.solvers.inputs import as_lams, as_nonnegative
from helpers.solvers.l2 import ridge_weights
from helpers.solvers.matrices import fewer_rows, thin_svd
from helpers.solvers.results import ConvergenceWarning, Fit, Path

FEW_ROWS = 32  # up to here, it costs more to reduce the rows than to keep them


def _weights(
    X: np.ndarray, y: np.ndarray, lams: np.ndarray, lam2: float, thorough: bool
) -> np.ndarray:
    if (lams[1:] > lams[:-1]).any():
        order = (-lams).argsort(kind="stable")
        return _weights(X, y, lams[order], lam2, thorough)[order.argsort()]
    W = np.zeros((len(lams), X.shape[1]))
    positive = np.count_nonzero(lams)
    done = follow_path(X, y, lams[:positive], lam2, W[:positive], thorough)
    if lam2 > 0 and done < positive:
        W[done:positive] = newton_path(X, y, lams[done:positive], lam2)
    if positive < len(lams):
        W[positive:] = ridge_weights(X, y, np.array([lam2]))
    return W


def _refined(X: np.ndarray, y: np.ndarray, w: np.ndarray, lam1: float, lam2: float) -> np.ndarray:
    """w after a Newton step in its non-zero weights, which undoes the rounding of many updates."""
    used, w = np.flatnonzero(w), w.copy()
    gradient = (X @ w - y) @ X[:, used] + lam1 * np.sign(w[used]) + lam2 * w[used]
    _, s, Vt = thin_svd(X[:, used])
    w[used] -= (Vt @ gradient / (s**2 + lam2)) @ Vt
    return w


def certified_weights(
    X: np.ndarray, y: np.ndarray, lams: np.ndarray, lam2: float
) -> tuple[np.ndarray, np.ndarray]:
    """The elastic net's weights (k, d) and gaps (k,), with no intercept. Warns of a large gap."""
    if len(y) > FEW_ROWS:
        X, y = fewer_rows(X, y)
    W = _weights(X, y, lams, lam2, thorough=False)
    gaps = relative_gaps(X, y, W, lams, lam2)
    if X.shape[1] > MANY and len(lams) > 1 and not gaps.max() <= TOLERANCE:
        W = _weights(X, y, lams, lam2, thorough=True)
        gaps = relative_gaps(X, y, W, lams, lam2)
    if not gaps.max() <= TOLERANCE:
        # Either the quick bound is too loose, or the weights need refining. Try each in turn.
        rows = np.flatnonzero(~(gaps <= TOLERANCE))
        gaps[rows] = np.minimum(gaps[rows], sharper_gaps(X, y, W[rows], lams[rows], lam2))
        if (rows := np.flatnonzero(gaps > TOLERANCE)).size:
            refined = np.array([_refined(X, y, W[row], lams[row], lam2) for row in rows])
            refined_gaps = sharper_gaps(X, y, refined, lams[rows], lam2)
            better = refined_gaps < gaps[rows]
            W[rows[better]], gaps[rows[better]] = refined[better], refined_gaps[better]
    if not gaps.max() <= TOLERANCE:
        warnings.warn(
            f"At λ = {lams[gaps.argmax()]:g} the relative duality gap is {gaps.max():.2g}, above "
            f"{TOLERANCE:g}. Standardize the columns, drop near copies or use a larger λ.",
            ConvergenceWarning,
            stacklevel=4,
        )
    return W, gaps


def _fit(data: Centered, lam1: float, lam2: float) -> Fit:
    W, gaps = certified_weights(data.X, data.y, np.array([lam1]), lam2)
    return Fit(W[0], data.intercept(W[0]), float(gaps[0]))


def _path(data: Centered, lams: ArrayLike | None, lam2: float) -> Path:
    if lams is None:
        n, d = data.X.shape
        lam_max = np.abs(data.y @ data.X).max(initial=0.0) or 1.0
        lams = lam_max * np.geomspace(1, 1e-3 if d > n else 1e-6, 100)
    lams = as_lams(lams)
    W, gaps = certified_weights(data.X, data.y, lams, lam2)
    return Path(lams, W, data.intercepts(W), gaps)


def lasso(X: ArrayLike, y: ArrayLike, lam: float, intercept: bool = True) -> Fit:
    """Minimize ½‖Xw + b − y‖² + λ‖w‖₁.

    Unused weights are exactly 0. Of identical columns, only one is used. `lam=0` gives the
    least-squares w of smallest norm.
    """
    return _fit(center(X, y, intercept), as_nonnegative(lam, "lam"), 0.0)


def elastic_net(
    X: ArrayLike, y: ArrayLike, lam1: float, lam2: float, intercept: bool = True
) -> Fit:
    """Minimize ½‖Xw + b − y‖² + λ₁‖w‖₁ + (λ₂/2)‖w‖²."""
    return _fit(center(X, y, intercept), as_nonnegative(lam1, "lam1"), as_nonnegative(lam2, "lam2"))


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None, intercept: bool = True
) -> Path:
    """Minimize ½‖Xw + b − y‖² + λ‖w‖₁ for every λ in `lams`, which may come in any order.

    The automatic grid has 100 values, falling geometrically from λ_max, the least λ at which
    w = 0, to λ_max/10⁶ (or λ_max/10³ if d > n).
    """
    return _path(center(X, y, intercept), lams, 0.0)


def elastic_net_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    intercept: bool = True,
    *,
    lam2: float,
) -> Path:
    """Minimize ½‖Xw + b − y‖² + λ₁‖w‖₁ + (λ₂/2)‖w‖² for every λ₁ in `lams`, at one λ₂.

    The automatic grid is that of `lasso_path`.
    """
    return _path(center(X, y, intercept), lams, as_nonnegative(lam2, "lam2"))
