"""A look inside the sampler, for tests of how much a view's inference leaves to trial."""


def fits(view, rng):
    """Say whether one layout of the hidden cards is a sample."""
    sampler = view._sampler
    return sampler.attempt(sampler.placing.layout(rng.random), rng) is not None
