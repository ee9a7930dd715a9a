---
minor_changes:
  - >-
    With ``torchyard_inside``, the toolkit, the compile and the release live in a container of another system. Users still type
    ``activate`` or ``current/bin/python`` on the host, and go through Apptainer or Podman without root. ``engine`` in
    ``torchyard_allow`` lets the collection install Podman.
  - The playbook ``image`` bakes each build of the wheelhouse into a verified OCI image, and into an Apptainer file.
