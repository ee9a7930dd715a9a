---
argument_specs:
  main:
    short_description: Install a release from the wheelhouse, verify it, and switch to it
    description:
      - Follows the roles that build, in the collection's playbooks or in your own.
    options:
      deploy_env:
        description: Environment variables that the release sets for its users. Changing them makes a new release, but compiles nothing.
        type: dict
        default: {}
      deploy_verify_minutes:
        description: The time limit for verification, in minutes. A host that takes longer fails, for example because its GPU hangs.
        type: float
        default: 30
      deploy_waived_checks:
        description: >-
          Checks that verification leaves out. Name them as the report does, with underscores for spaces, such as
          C(batch_norm) or C(fft_on_cuda:1).
        type: list
        elements: str
        default: []
      deploy_test_failures_allowed:
        description: How many tests may fail in each of C(torchyard_test_files).
        type: int
        default: 0
      deploy_keep_releases:
        description: How many old releases are kept, besides the current one, the previous one and those in use.
        type: int
        default: 2
