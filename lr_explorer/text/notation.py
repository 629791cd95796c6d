"""The two courses' symbols. Runs always minimise the mean; the likelihood notation shows m times it."""

from dataclasses import dataclass

from lr_explorer.text.formatting import sub


@dataclass(frozen=True)
class Notation:
    summed: bool
    weight: str
    bias: str
    prediction: str
    loss: str
    cost: str
    rate: str
    count: str

    def parameters(self, features: int, bias: bool) -> list[str]:
        """In theta's order."""
        weights = [self.weight + sub(j + 1) for j in range(features)]
        return [*weights, self.bias] if bias else weights

    def derivative(self, name: str, of: str = "") -> str:
        return f"∂{of or self.cost}/∂{name}" if self.summed else f"d{name}"


NOTATIONS = {
    "cost": Notation(False, "w", "b", "a", "L", "J", "α", "m"),
    "likelihood": Notation(True, "θ", "θ₀", "π", "ℓ", "L", "η", "n"),
}
