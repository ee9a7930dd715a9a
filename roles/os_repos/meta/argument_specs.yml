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
        description: The repositories that the role may change. Leave out any that your site provides in its own way.
        type: list
        elements: str
        choices: [vault, scl, epel, crb]
        default: [vault, scl, epel, crb]
      os_repos_fingerprints:
        description: >-
          The fingerprints to accept for the signing keys of EPEL and the software collections, in place of those that
          the role knows.
        type: list
        elements: str
        default: []
