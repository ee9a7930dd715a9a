---
argument_specs:
  main:
    short_description: Add AMD's signed repositories for the planned ROCm version
    description: The version is C(torchyard_rocm_version), or that of the stack.
    options:
      rocm_repo_state:
        description: Whether this version's repository is wanted. The driver's repository is removed with the last ROCm version.
        type: str
        choices: [present, absent]
        default: present
      rocm_repo_fingerprints:
        description: The fingerprints of the signing keys to accept. The default is AMD's two.
        type: list
        elements: str
        default: [CA8BB4727A47B4D09B4EE8969386B48A1A693C5C, D0F004A0025A1145C7807FCD0701EAC4D5E02107]
      rocm_repo_url:
        description: The address of a ROCm repository whose layout differs from AMD's. For a plain mirror, use C(torchyard_mirrors).
        type: str
        default: ""
      rocm_repo_suite:
        description: apt's suite in the ROCm repository, instead of the one for this system.
        type: str
        default: ""
      rocm_repo_key_url:
        description: The address of the signing key for all these repositories, instead of AMD's.
        type: str
        default: ""
      rocm_repo_driver_version:
        description: The version of the driver's repository, such as C("30.30.3"), instead of the one released with this ROCm.
        type: str
        default: ""
      rocm_repo_el_version:
        description: The Enterprise Linux directory of the driver repository, such as C("9.6"), instead of the nearest known one.
        type: str
        default: ""
