---
argument_specs:
  main:
    short_description: Enable the repositories that a build needs on CentOS 7 and Enterprise Linux
    description:
      - Enables only what the plan needs and the host lacks. Does nothing on apt systems.
    options:
      os_repos_state:
        description: V(absent) removes the added repositories and takes back the edits.
        type: str
        choices: [present, absent]
        default: present
      os_repos_manage:
        description: What the role may touch. Leave out what the site provides in its own way.
        type: list
        elements: str
        choices: [vault, scl, epel, crb]
        default: [vault, scl, epel, crb]
      os_repos_fingerprints:
        description: Fingerprints to accept in place of the pinned ones of EPEL and the software collections.
        type: list
        elements: str
        default: []
