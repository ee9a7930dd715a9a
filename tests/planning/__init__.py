"""Made-up hosts for the planner's tests, and the generator of the tables in the docs."""
