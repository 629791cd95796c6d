"""Appendix: what makes `fit` fast, and right on hard tables. Nothing here is needed to follow the book.

search.py            the way in: the fast solver, and the robust one if that cannot prove its answer
optimum.py           what they find
kernel.py            the book's formulas again, fused into one pass; tests hold them to the book's
fast.py              Newton's method on centred features, from a first guess (guess.py)
quasi_newton.py      steps without a Hessian, which on a wide table go all the way
robust.py            for separated data, repeated columns, far rows and extreme scales, with the help of
                     scaling.py, rank.py, whitening.py and separation.py
stopping.py          when a run of `minimize` has arrived, and its status
whitened_newton.py   a run of `minimize` on a table whose Hessian float64 cannot hold

Throughout, a sample's sign is 2y − 1, and its margin is its sign times its score: positive on its own side.
The Newton decrement is gᵀH⁻¹g, twice the fall that the touching parabola predicts.
"""
