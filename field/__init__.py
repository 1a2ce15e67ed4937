"""The table of the field: public implementations, side by side under the conformance suite.

`implementations` lists them, `environments` starts them, and `recordings` keeps their answers. `judging`
puts those answers through the suite, `faults` confirms each failure with one of the exact `judges`, and
`page` presents the `table` that results.
"""
