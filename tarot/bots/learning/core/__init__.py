"""The part of learning that mypyc compiles: following deals, and counting their features."""
