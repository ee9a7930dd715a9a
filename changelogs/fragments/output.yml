---
minor_changes:
  - The callback ``torchyard.gpu.stages`` shows a run as one line for each stage, with progress, and gives each problem once.
    Set ``stdout_callback`` to it to use it with the installed collection.
  - The summary fits the terminal, has one block for each group of like hosts, and is followed only by Ansible's recap.
    It tells what this run compiled from what the wheelhouse had. A failed ``verify`` names the versions of the release.
  - In ``report.json``, each item of ``builds`` also has ``built`` and ``reused``.
breaking_changes:
  - From a clone, runs no longer print Ansible's tasks and recap. Add ``-v``, or set ``ANSIBLE_STDOUT_CALLBACK=default``,
    to get them back.
  - The last failed task of a host no longer repeats the reason. A script should read it from ``report.json``.
bugfixes:
  - A wait for another package manager is announced when it begins, and no longer when it is over.
