"""The lab: container hosts, mirrors and made-up GPUs for the tests and the demo. See docs/lab.md."""
