---
ancestor: null
releases:
  0.1.0:
    changes:
      known_issues:
        - Nothing has run on an AMD GPU, or against AMD's and NVIDIA's own repositories.
          ``docs/support.md`` says what has.
      major_changes:
        - In place of a compile, torch can come from an official wheel, a container
          image or the interpreter that has it.
        - The modules ``gpu_facts``, ``cmake_patch`` and ``build_diagnosis`` are for
          use in other playbooks.
        - The playbook ``build`` detects AMD and NVIDIA GPUs, chooses versions that
          fit, compiles, and rolls out in waves.
        - The playbooks ``plan``, ``verify``, ``rollback``, ``remove`` and ``cancel``
          serve the time before and after.
        - The roles ``rocm_repo``, ``rocm_packages``, ``cmake_patches``, ``toolchain``,
          ``conda_env``, ``pytorch_build`` and ``torchvision_build`` also work alone.
      release_summary: The first release. One playbook takes bare Linux hosts to a
        verified PyTorch and torchvision, compiled once for all hosts that are alike.
    release_date: '2026-12-27'
  0.2.0:
    changes:
      breaking_changes:
        - A git ref that looks like a number, such as ``0123456``, is refused unless
          you quote it, because Ansible turns it into another number.
        - A host that passed verification before may fail one of the new checks. Fix
          the cause, or list the check in ``deploy_waived_checks``. In a rollback
          the new checks only warn.
        - A host's pip, git and conda configuration now gives a build only credentials,
          certificates and the site's index. If your packages come from pip's ``extra-index-url``
          or ``find-links``, name a whole index in ``torchyard_mirrors``. Wheels that
          are already in the wheelhouse stay.
        - A run that has no host now fails, as with an empty ``gpu_hosts`` or a ``--limit``
          outside that group. If a script of yours relies on status 0 there, change
          it.
        - A shared prefix is now pruned, once each of its hosts has deployed a release
          with this version. Every release that some host has as ``current`` or ``previous``
          stays. Put a file named ``keep`` into any older one that jobs still load.
        - From a clone, runs no longer print Ansible's tasks and recap. Add ``-v``,
          or set ``ANSIBLE_STDOUT_CALLBACK=default``, to get them back.
        - If several controllers share a wheelhouse, upgrade them together. Version
          0.1.0 drops the record of which fixes a site has taken.
        - If you built torch 2.7 or later for ROCm on Ubuntu 24.04, Debian 12 or another
          system with a ccache before 4.11, a rebuild may have kept old GPU code.
          The plan names the wheels that this may concern. Run with ``torchyard_update``
          to compile them again.
        - If you copied the Slurm example, copy its two hooks again.
        - If you have ROCm hosts, run ``build`` once with ``--tags prepare``. That
          adds the headers that MIOpen needs at run time, without which the new batch
          norm check can fail.
        - 'If you used ``torchyard_fetch: controller`` with a file in ``torchyard_wheels``
          whose name ends in ``-py3-none-any.whl``, download or build that file again.
          Version 0.1.0 overwrote it with an empty wheel.'
        - The last failed task of a host no longer repeats the reason. A script should
          read it from ``report.json``.
        - The method ``container`` refuses a vendor's image whose ROCm or CUDA no
          longer supports the card. To keep a container that works, because you fixed
          it or pulled ``latest`` long ago, set ``torchyard_force``.
        - The playbook ``verify`` now fails a host on which a file of an installed
          wheel is changed or missing, or on which pip has replaced or removed such
          a package. ``docs/repair.md`` says how to get a fresh release, or to accept
          the change.
        - '``torchyard_vision_version: none`` is refused. It used to plan the usual
          torchvision; write ``auto`` for that.'
      bugfixes:
        - A build survives a logout under ``KillUserProcesses=yes``, with root or
          with lingering. Other users get a warning.
        - A build that is known to fail is refused, and ``auto`` avoids it. That covers
          a target that torch or its Composable Kernel does not know, a CUDA, ROCm
          or gcc outside torch's range, and a CUDA that is too old for the system's
          glibc. A build that a site has already recorded is kept.
        - A checkout of another release series is no longer given the planned version.
          The build stops and names the version to set.
        - A compile error is no longer blamed on a stale submodule for the prefix
          of a name alone.
        - A compile's time left is shown as a range. The single figure could be less
          than half of the real time.
        - A damaged ``records.json``, manifest, wheel or list of added packages is
          named with a remedy, and a damaged download is fetched again.
        - A damaged state or stamp in the work directory is made again, or named with
          a remedy.
        - A download whose pinned checksum is wrong is no longer tried again as if
          the network had failed.
        - A false warning of gcc 12 and later no longer stops the compile in FBGEMM.
        - A host that does not build gets the package of every toolkit library that
          the wheels link. Before, it got only a fixed list, and could then fail to
          import torch.
        - A login profile that ends in ``exec zsh`` no longer fails verification,
          and that shell no longer reads the request.
        - A move from CUDA 12 to 13 asks for ``replace_toolkit`` and then replaces
          cuDNN 9, of which a host can have only one. Before, the two packages conflicted
          after the toolkit was installed.
        - A pip older than 23.3, such as that of Python 3.10, is upgraded before it
          reads PyTorch's index, where it found no wheel.
        - A role's switch that was given as ``y`` or ``t`` counted as false.
        - A wait for another package manager is announced when it begins, and no longer
          when it is over.
        - A work directory that is mounted ``noexec``, or that holds foreign files
          under the collection's names, is refused early.
        - After ``activate``, ``pip`` is the release's own, and with the method ``installed``
          so is ``torchrun``. An environment from ``torchyard-venv`` has the release's
          commands, the workers of its ``torchrun`` see its packages, and its release
          is not pruned. An existing site gets these with ``torchyard_update``, as
          a new release and with no compile of their own.
        - After it has rebooted a host for the AMD driver, a run no longer tells its
          users to log in again.
        - An Ubuntu between two long-term releases no longer gets a ROCm that AMD
          does not have for the later one.
        - An error of a package manager or of DKMS, and torch's warning that CUDA
          did not initialise, are no longer diagnosed as needing no action.
        - An error while planning ends the hosts that it concerns with its cause,
          and the report is written.
        - An old ``rocm-smi`` that lists the GPU but cannot read a sensor no longer
          fails the check.
        - An older ``amdgpu-dkms`` is upgraded where the plan installs the driver.
          Before, it was left alone.
        - Ansible's ``task_timeout`` no longer cuts the wait for a build.
        - CRB is enabled on RHEL in Azure and Google Cloud, and with extended support.
          The run says if no CRB was found.
        - Debian 13 and Ubuntu 26.04 get a CUDA that NVIDIA's repository has for them.
        - Every ROCm host gets the headers of the C++ library and of rocRAND, which
          MIOpen compiles with at run time, and from ROCm 6.4 on the profiler that
          torch links.
        - Handlers that ``torchyard_before`` or ``torchyard_after`` notifies run at
          the end of that hook, and their failure is in the report. Before, they could
          be skipped without a word.
        - MIOpen's rpm is found in ROCm 3.5, and under either of its names in 3.3.
        - No NVIDIA driver is installed that would leave a GPU dead. Blackwell never
          gets the proprietary modules, Kepler ends at branch 470, and a vGPU guest
          or WSL gets no driver.
        - On Enterprise Linux the AMD driver's repository is found under the major
          version too.
        - On Ubuntu 18.04, ``clang`` stands for clang 10. It stood for ``clang-6``,
          which is no package there.
        - ROCm builders get libdrm's headers and pkg-config, which rocm_smi needs.
        - The AMD driver installs on Ubuntu kernels that have no ``linux-modules-extra``.
        - The Slurm example names a node that Slurm does not know, and does not resume
          a node that is in service.
        - The ``libtorch`` check compiles as C++20 from torch 2.14 on, whose headers
          need it.
        - The all-reduce check goes through ``torch.distributed`` and NCCL or RCCL.
          It used to pass on plain copies.
        - The count of steps in the progress line no longer starts again from 1 while
          torchvision compiles.
        - The current release is verified through ``current`` and its module. A host
          whose ``current`` is a copy, whose modules were deleted or whose prefix
          was moved no longer ends ``verified`` until ``build`` has repaired it.
        - The method ``develop`` finds the libraries and CMake files of torch 2.14
          and later. Before, a good GPU build was rejected.
        - The method ``develop`` shows the steps of its compile.
        - The plan no longer advises an official wheel in place of a build with options,
          such as MPI, or with patches.
        - The plan's disk figure counts the wheels that lie beside a release while
          it is installed.
        - The time that ``plan`` and ``build`` take grows in line with the number
          of hosts. Before, a run on thousands of hosts did not finish.
        - The toolkit and the targets of a file in ``torchyard_wheels`` are read from
          the file. A damaged one, and a torchvision that does not go with the torch,
          are refused before anything is installed.
        - Under WSL, a release for ROCm before 7.13 sets ``HSA_ENABLE_DXG_DETECTION``,
          without which it finds no GPU.
        - Verification trains a network with batch norm, which fails on a ROCm host
          that lacks the headers that MIOpen compiles with.
        - When a ROCm is removed or replaced, files in its folder that no package
          owns are moved to ``/opt/left-over-<folder>``. Before, they were deleted.
        - When a build cannot be started, the report gives the cause.
        - When sudo fails or a module crashes, the reason quotes what it said. ``requiretty``
          with pipelining is refused before any change.
        - With ROCm, torch 2.7 or later and a ccache before 4.11, as on Ubuntu 24.04
          and Debian 12, a rebuild could keep old GPU code after a header had changed.
          The plan names the stored wheels that this may concern, and ``torchyard_update``
          compiles them again.
        - With ``driver`` in ``torchyard_allow``, an NVIDIA driver that is too old
          for the planned CUDA is replaced, and the result is checked. Before, it
          stayed, and torch then failed verification.
        - With ``rocm_packages_usecases``, a site's own ``rocm.list`` or ``amdgpu.list``
          was disabled, and later deleted. The host is now refused.
        - 'With ``torchyard_fetch: controller``, a file in ``torchyard_wheels`` whose
          name ends in ``-py3-none-any.whl`` is no longer overwritten with an empty
          wheel.'
        - 'With ``torchyard_fetch: controller``, the plan no longer warns that six
          and NCCL are not sent to the builder, because they are. It warns only of
          AOTriton, and only for a ROCm build that needs it.'
        - With the method ``installed``, hosts that do not build get ``torchyard_build_packages``
          too if ``torch.compile`` or libtorch is checked, since a distribution keeps
          torch's headers there.
        - Without root, ``remove`` works where the login shell is fish or tcsh.
        - Your own files in ``<prefix>/hosts/`` no longer stop ``remove`` or pruning.
        - '``--skip-tags report`` and other choices of tags no longer drop the report,
          a failing exit status or ``torchyard_after``. ``--skip-tags prepare`` deploys
          to hosts as they are, where it used to skip the deploy.'
        - '``any_errors_fatal``, ``strategy`` and ``task_timeout`` in ``ansible.cfg``
          no longer leave hosts out of service or lose the report.'
        - '``build`` repairs deleted modules, a ``current`` that has become a copy,
          a cut-off ``host.json`` or ``release.json``, and a prefix that was moved.
          A prefix in a later format asks for an upgrade of the collection.'
        - '``build``, ``rollback`` and ``remove`` no longer replace or delete your
          own files in the prefix, such as a ``current``, a ``host.json``, a module
          or a conda environment. One that is in the way refuses the host before any
          change, and is named.'
        - '``module load pytorch/2.8`` and ``pytorch/2.8.0`` give each host of a shared
          prefix its own release, where they could give that of another vendor''s
          GPU, or none. A host without a release is told what it can load. An existing
          prefix gets this with its next switch.'
        - '``prebuilt`` refuses a wheel for ROCm 6.1 or older from glibc 2.41 on,
          where it cannot be imported.'
        - '``prebuilt`` takes a wheel that has code for the card, such as CUDA 12.6
          for a GTX 1080 and ROCm 6.3 for an MI50, and refuses one that is known not
          to. A site that has recorded another keeps it, with a warning, until ``torchyard_update``.'
        - '``remove`` deleted every file under ``/etc/apt``, ``/etc/profile.d`` and
          similar directories whose name began with ``torchyard-``. Now only files
          that the collection wrote are deleted or replaced there, and in the report''s
          directory.'
        - '``rollback --check`` no longer reports the previous release as current.'
        - torch 2.4 for ROCm comes from AMD's fork, without AOTriton. ROCm builders
          get liblzma's headers, which a newer AOTriton needs.
      known_issues:
        - Nothing has run on an AMD GPU, or against AMD's and NVIDIA's own repositories.
          ``docs/support.md`` says what has.
      major_changes:
        - Before a compile, the builder runs a short trial of the compiler, the toolkit,
          its libraries, the GPU and the download servers, and stops there if one
          fails. ``source_build_trial`` switches it off.
        - The playbook ``export`` publishes the wheelhouse as static indexes, from
          which pip and uv install into users' own environments. It adds a CycloneDX
          SBOM and in-toto provenance for each entry, and a page with the commands.
        - The playbook ``image`` bakes each build of the wheelhouse into a verified
          OCI image, and into an Apptainer file.
        - Verification tries batch norm, grouped and depthwise convolution, recurrent
          layers, attention, half precision, FFT, linear algebra, repeated small matrix
          products, JPEG and PNG, and imports each of ``torchyard_packages`` that
          holds compiled code.
        - With ``torchyard_inside``, the toolkit, the compile and the release live
          in a container of another system. Users still type ``activate`` or ``current/bin/python``
          on the host, and go through Apptainer or Podman without root. ``engine``
          in ``torchyard_allow`` lets the collection install Podman.
        - With ``torchyard_signing_key``, the controller signs each new entry of the
          wheelhouse with an SSH key. With ``torchyard_trusted_keys``, an entry that
          none of those keys has signed is refused. ``docs/signatures.md`` shows how
          to sign the entries that you already have.
        - '``torchyard_extensions`` compiles more packages against the release''s
          torch, once for each kind of host: ``torchaudio``, ``flash-attn``, ``causal-conv1d``,
          ``torch-scatter``, or one of your own from git, pip''s index or a path.
          Adding one compiles only that one. It works with every method but ``container``;
          with ``prebuilt`` only the builder gets a toolkit.'
        - '``torchyard_mpi`` builds torch with Open MPI, MPICH or the MPI at a path
          of yours. On every host, two ranks must then agree on an all-reduce through
          it.'
        - '``torchyard_release_name`` gives a line of releases its own ``current``,
          ``previous`` and module, so that a host can offer several stacks at once.
          Each line is deployed, rolled back, pruned and removed without touching
          the others.'
        - '``torchyard_toolkit: conda`` installs CUDA, cuDNN, NCCL and a compiler
          that fits from conda-forge, under the prefix and with no root. It serves
          a user without sudo, and a card that needs CUDA 12 on a system as new as
          Debian 13. A refusal that it would cure names it.'
      minor_changes:
        - A Radeon 780M is compiled for its own target, gfx1103, and no longer runs
          under an override, where ROCm 7.13 or newer fits. An existing site keeps
          its build until ``torchyard_update``.
        - A cuDNN older than 8 is refused with the reason.
        - A derivative such as Linux Mint is planned by the rules of the release that
          it is made from, with a warning. A site that has already built on one keeps
          its build until ``torchyard_update``.
        - A failure's reason begins with the tool's own decisive line, which ``build_diagnosis``
          returns as ``decisive_line``. For a driver that DKMS could not build, it
          comes from ``make.log``.
        - A fix to a recipe, a default or a release's files now reaches an existing
          site as a revision. The plan says that one is waiting, and ``torchyard_update``
          takes it. An upgrade of the collection alone compiles and deploys nothing.
        - A large file moves whole over sftp, scp and local or Docker connections,
          and no longer in pieces.
        - A manifest has the wheel's ``features``. The plan and the report say what
          a build lacks against the official wheel, and what a user would notice.
        - A new release installs faster. Its Python files are compiled on up to eight
          cores instead of one, and the packages' own test suites are no longer compiled
          ahead of time. Existing releases are not changed.
        - A package is one recipe file, and the new role ``extension_build`` builds
          those that follow torch and torchvision.
        - A refusal names the settings of another method, or without a version, with
          which the host can be planned.
        - A wait for another package manager is announced, and with yum and dnf it
          now ends after ten minutes, as with apt.
        - An extension is compiled only for the planned GPUs, also where its ``setup.py``
          lists more, and its pin of an older C++ standard is raised where torch needs
          that. Neither its build nor its requirements can replace torch or Triton.
        - An extension's source can be a source distribution on pip's index. Its version
          and checksum are recorded like a commit, and none of its code runs before
          the build.
        - Builders can share their compiler cache through a directory or a server,
          named in ``source_build_shared_cache``. A second kind of host then compiles
          little more than its GPU code.
        - Checks can be left out by name with ``deploy_waived_checks``, and the report
          says which were.
        - Each module's documentation says whether it supports check mode and diff
          mode.
        - Earlier reports are kept in ``history/`` beside the newest, 30 of each playbook
          unless ``torchyard_keep_reports`` says otherwise.
        - From ROCm 7.9 on, the report says when AMD's repository held another patch
          version than the planned one.
        - In ``report.json``, each item of ``builds`` also has ``built`` and ``reused``.
        - Many messages, some task names and the settings' descriptions are in plainer
          words. If a script of yours matches the text of a ``reason``, check it.
          Statuses, field names and the kinds of failure have not changed.
        - The callback ``torchyard.gpu.stages`` shows a run as one line for each stage,
          with progress, and gives each problem once. Set ``stdout_callback`` to it
          to use it with the installed collection.
        - The consent ``unsigned`` in ``torchyard_allow`` accepts the unsigned rpms
          of a ROCm before 3.5, over HTTPS only.
        - The diagnosis covers failures of apt, dnf, DKMS, pip and conda, undefined
          symbols at the first import, NVIDIA's driver, and sources that do not fit
          the toolkit.
        - The diagnosis knows a CUDA that is too old for the system's glibc, and CUDA's
          error 802 from a missing Fabric Manager.
        - The manifest of a new build records the commits of its submodules and the
          names of its patches.
        - 'The manual is rewritten for newcomers. It has a glossary, and three walks:
          a desktop, a Slurm cluster and a developer''s checkout.'
        - The methods ``prebuilt`` and ``container`` serve a system that the collection
          has no packages for, such as Fedora, if it has the GPU's driver.
        - The package manager resolves a host's toolkit, driver, kernel headers, compiler
          and Python before any of them is installed. A missing package is named with
          the versions that the repositories do have.
        - The plan estimates hours and disk from the builds in your wheelhouse, and
          says so. Where there is none, it says what it assumes. Manifests have the
          new fields ``disk_mb`` and ``continued``.
        - The plan for an RX 580 warns that ROCm 3.3 is unconfirmed on a current kernel,
          or that the card is known to compute wrongly on a newer ROCm.
        - The plan says so when a builder without a GPU is wanted for a second build,
          since it makes only one in a run.
        - The plan warns of ``torchyard_compile`` on an NVIDIA card before Volta,
          and of a torch 2.3 or 2.4 whose AOTriton cannot be compiled.
        - The plan warns of a card that is left out, of WSL, of the Radeon 780M's
          override, of a ROCm or kernel that is too old for Strix Halo, and of a fleet
          that gets several versions of torch.
        - The plan warns of a name in ``torchyard_packages`` that belongs in ``torchyard_extensions``.
        - The plan warns of an ``amdgpu`` that is too old for the ROCm, and ``torchyard_amdgpu_dkms``
          asks for AMD's module.
        - The plan warns that a torchaudio from pip's index is compiled for another
          torch.
        - The playbook ``verify`` warns of packages that were added to a release,
          and of kept releases that cannot be imported.
        - The report lists the features that the installed torch lacks. One that torch
          or the manifest claims must work.
        - The role ``deploy`` can run alone, after the roles that build.
        - The roles that prepare a host have a tag for each of their phases.
        - The roles' own settings are checked with the shared ones, before any change.
          A name that is one letter away from a setting, such as ``source_build_job``,
          refuses the host. ``deploy_env`` also takes text such as ``A=1 B=x``.
        - The summary fits the terminal, has one block for each group of like hosts,
          and is followed only by Ansible's recap. It tells what this run compiled
          from what the wheelhouse had. A failed ``verify`` names the versions of
          the release.
        - Verification computes with each shipped extension on every GPU and compares
          the result with a plain reference. For ``flash-attn`` and ``causal-conv1d``
          it also compares the gradients.
        - Where nothing fits on a system, the refusal also says what is wrong with
          the toolkit that would serve the card.
        - With ``driver`` in ``torchyard_allow``, a host with NVSwitches gets Fabric
          Manager at its driver's version, and the service is started.
        - With ``torchyard_fetch`` set to ``controller``, the builder no longer downloads
          NCCL or ``six``. If it cannot reach AOTriton, the run stops before the compile
          and says what to do. A broken submodule is fetched again.
        - Without a name, ``verify`` checks every line that a host has, and the report
          lists them.
        - '``cuda_toolkit_driver_branch`` now defaults to 0, which takes a driver
          branch that fits the cards and that the repository has. On most systems
          that is still 580.'
        - '``torchyard_archs`` takes the names of cards, such as ``RX 580``, ``Radeon
          VII`` and ``V100``, and detection prints them. ``docs/cards.md`` lists the
          route that each card gets.'
        - '``torchyard_blas_packages: auto`` means static MKL for torch 2 on x86-64,
          as in the official wheel, and otherwise the OpenBLAS that works with OpenMP.
          A CUDA build for compute capability 8.0 or later gets cuSPARSELt. A site
          that has built before gets these with ``torchyard_update``.'
        - '``torchyard_checks: [fabric]`` runs an all-reduce between pairs of hosts,
          reports the bandwidth, and names a host that is cut off.'
        - '``torchyard_checks`` takes the path of a Python file on the controller.
          Each host runs it in the new release, and switches only if it passes.'
        - '``torchyard_inside: auto`` plans a host inside a container of another system
          where no stack fits its own, also on Fedora and Arch. A refusal that this
          would cure says so, and ``report.json`` names the system in ``plan.inside``.'
        - '``torchyard_os`` takes ``linuxmint-22`` and ``pop-24.04``, and ``torchyard_archs``
          takes 10.7.'
        - remove - the summary says that the releases were removed, and gives the
          option that also removes the GPU packages.
        - rollback - the summary names the release that the host went back to.
        - torch 2.0 and later compile faster, with gcc as well as clang, because the
          builder precompiles the large headers that many files share. A file that
          fails with them is compiled without. No key changes, so nothing is compiled
          again.
        - torch 2.15 and 2.16 can be built, with torchvision 0.29.2. For CUDA and
          the CPU, ``auto`` takes 2.16 on a new site, and on any other after ``torchyard_update``.
      release_summary: 'This version compiles extensions such as flash-attn, offers
        several stacks on one host, runs old cards inside a container, and verifies
        much more.


        Your playbooks, settings, wheelhouse and releases keep working, and the upgrade
        by itself compiles and deploys nothing. To upgrade:


        1. Let running builds finish. Then pull the clone, or run ``ansible-galaxy
        collection install`` on the new version.

        2. Read the Porting Guide below, which lists what you may have to do.

        3. Run the playbook ``plan``. It names each fix that is waiting for your hosts.

        4. When it suits you, run ``build`` with ``-e torchyard_update=true`` to take
        those fixes. This usually compiles again, and moves the versions that you
        have not set to the newest that fit.'
      security_fixes:
        - A password that holds a ``/``, and a token in a URL's query, are kept out
          of the output, logs, manifests and reports.
    fragments:
      - 0.2.0.yml
      - faster-compiles.yml
      - faster-deploys.yml
      - hooks.yml
      - output.yml
      - plain-messages.yml
      - walks.yml
    modules:
      - description: Mark the directories of a builder as the collection's, or delete
          them
        name: build_place
        namespace: ''
      - description: Try the tools and the servers that a compile needs, before it
          starts
        name: build_trial
        namespace: ''
      - description: Say why DKMS has not built a kernel module
        name: dkms_failure_info
        namespace: ''
      - description: Play one host's part in an all\-reduce between two hosts
        name: fabric_step
        namespace: ''
      - description: Fail a host whose reason the summary gives
        name: fail_host
        namespace: ''
      - description: Make an image of a release that runs inside another system
        name: inside_image
        namespace: ''
      - description: Keep another Linux system in a directory, for containers to run
          in
        name: inside_system
        namespace: ''
      - description: Choose the packages of NVIDIA's driver and Fabric Manager, and
          say how far a host has them
        name: nvidia_driver_info
        namespace: ''
      - description: Delete system files that the collection wrote, or see that no
          other is in their place
        name: own_files
        namespace: ''
      - description: Pair hosts for the check of the fabric, and find those at fault
        name: plan_fabric
        namespace: ''
      - description: Compare a release's files with the wheels that were installed
        name: release_audit
        namespace: ''
      - description: Publish the wheelhouse as indexes for pip, with SBOMs and provenance
        name: write_export
        namespace: ''
    plugins:
      callback:
        - description: Show the stages of a run, and not its tasks
          name: stages
          namespace: null
      filter:
        - description: Make one outcome of those of a host's lines of releases
          name: all_lines
          namespace: null
        - description: Choose the compiler and the build packages that a plan needs
          name: build_tools
          namespace: null
        - description: Work out the arguments that make a container, and their digest
          name: container_run
          namespace: null
        - description: Choose the toolkit's, cuDNN's and the driver's packages for
            a host
          name: cuda_packages
          namespace: null
        - description: Make a mapping of a mapping, or of text such as A=1 B=x
          name: environment
          namespace: null
        - description: Merge the rows that apply to a host's system
          name: for_system
          namespace: null
        - description: Give the directory of a host's line of releases
          name: line_path
          namespace: null
        - description: List the lines of releases that a host has switched to
          name: lines_in_use
          namespace: null
        - description: Derive the paths and variables of a release on one host
          name: placed
          namespace: null
        - description: Decide which of a host's ROCm versions is its default
          name: rocm_default
          namespace: null
        - description: Choose the ROCm packages that a plan needs
          name: rocm_wanted
          namespace: null
        - description: Print the summary of a run
          name: show
          namespace: null
        - description: Describe a host that came through its wave, for the report
          name: success
          namespace: null
        - description: Make true or false of a switch as people type it
          name: switch
          namespace: null
    release_date: '2026-12-31'
