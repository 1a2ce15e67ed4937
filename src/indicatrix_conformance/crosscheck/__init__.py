"""Compares a subject with the references on one input of the user's own, and explains each difference.

`planning` decides what each reference is asked, `adapters` starts it under limits, `explanations` tests
the causes of a difference through `trials`, and `run` gathers a `result`.
"""
