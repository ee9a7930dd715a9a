---
# Every type is raw, because torchyard.gpu.read_settings checks the values and accepts more spellings than Ansible does.
# docs/settings.md is generated from this file.
argument_specs:
  main:
    short_description: Read the shared settings, inspect the host and plan it
    description:
      - Sets the fact C(torchyard_plan) unless it exists. Every public role of the collection depends on this one.
    options:
      torchyard_stack:
        description: A stack's name, or C(auto) for the newest that fits the GPU and the system.
        type: raw
        default: auto
      torchyard_stacks:
        description: Your own stacks by name, each a mapping of settings without their prefix.
        type: raw
        default: {}
      torchyard_backend:
        description: C(auto), C(rocm), C(cuda) or C(cpu).
        type: raw
        default: auto
      torchyard_archs:
        description: The GPU targets, such as C(gfx90a;gfx942) or C(8.0 9.0+PTX), or cards such as C(RX 580). Detected if not set.
        type: raw
      torchyard_torch_version:
        description: The version of torch. Versions that are not given follow the stack, or those that are given.
        type: raw
      torchyard_vision_version:
        description: The version of torchvision.
        type: raw
      torchyard_rocm_version:
        description: The version of ROCm.
        type: raw
      torchyard_cuda_version:
        description: The version of CUDA, of which major and minor count.
        type: raw
      torchyard_cudnn_version:
        description: The version of cuDNN.
        type: raw
      torchyard_python_version:
        description: The version of Python, of which major and minor count.
        type: raw
      torchyard_torch_repo:
        description: The git URL of torch. If not set, upstream, or AMD's fork where this ROCm needs it.
        type: raw
      torchyard_torch_ref:
        description: A tag, branch or commit of torch. If not set, the version's tag, or its branch in AMD's fork.
        type: raw
      torchyard_vision_repo:
        description: The git URL of torchvision. If not set, upstream.
        type: raw
      torchyard_vision_ref:
        description: A tag, branch or commit of torchvision. If not set, the version's tag.
        type: raw
      torchyard_torch_patches:
        description: Patch files on the controller, as C(git diff) writes them, to apply to torch in this order.
        type: raw
        default: []
      torchyard_vision_patches:
        description: The same for torchvision.
        type: raw
        default: []
      torchyard_torch_source:
        description: A checkout or source archive of torch on the builder, in place of the git URL. C(develop) builds in it.
        type: raw
      torchyard_vision_source:
        description: The same for torchvision, which is always built from a copy.
        type: raw
      torchyard_wheels:
        description: With C(prebuilt), downloaded wheels of torch and torchvision on the controller, in place of the index.
        type: raw
        default: []
      torchyard_image:
        description: With C(container), the image. If not set, C(rocm/pytorch:latest) for an AMD GPU.
        type: raw
      torchyard_method:
        description: >-
          Where torch comes from. C(wheel) compiles it, C(develop) compiles it in your checkout, C(prebuilt) takes the
          official wheel, C(installed) the torch that C(torchyard_python) has, and C(container) an image.
        type: raw
        default: wheel
      torchyard_python:
        description: C(conda), C(system) or an interpreter's path. If not set, C(conda); with method C(installed), C(system).
        type: raw
      torchyard_compiler:
        description: Such as C(gcc-11) or C(clang-19). If not set, the system's gcc, or the nearest that fits.
        type: raw
      torchyard_toolkit:
        description: >-
          Where ROCm or CUDA comes from. C(auto) keeps one that serves the GPU and otherwise takes the vendor's.
          Or C(vendor), C(distribution), C(installed), or the path of one that is to be left alone.
          C(conda) puts CUDA and a compiler under the prefix, with no root.
        type: raw
        default: auto
      torchyard_inside:
        description: >-
          Build and run torch inside a container of this system, such as C(ubuntu-22.04), while the host keeps its own
          system and kernel driver. C(auto) does so only where nothing fits the host itself.
        type: raw
      torchyard_mpi:
        description: Build torch with C(openmpi), C(mpich) or the MPI at this path on the hosts, and verify an all-reduce through it.
        type: raw
      torchyard_build_env:
        description: More variables for the build. True and false become 1 and 0.
        type: raw
        default: {}
      torchyard_build_requirements:
        description: More pip requirements for the build environment, such as C(mkl-static).
        type: raw
        default: []
      torchyard_build_packages:
        description: More system packages for the builder, by the host's own names.
        type: raw
        default: []
      torchyard_blas_packages:
        description: C(auto) means static MKL for torch 2 on x86-64, and otherwise OpenBLAS. A list of packages replaces both, and C([]) installs no BLAS.
        type: raw
        default: auto
      torchyard_build_label:
        description: Added to the wheels' version, as in C(2.8.0+cu128.sm70.mylabel).
        type: raw
      torchyard_builders:
        description: The hosts that should compile. If empty, the strongest of each kind.
        type: raw
        default: []
      torchyard_extensions:
        description: Packages to compile against this torch, such as C(torchaudio). A list of names, or a mapping of names to recipes.
        type: raw
        default: {}
      torchyard_packages:
        description: More pip requirements for the release. A change makes a new release, and no compile.
        type: raw
        default: []
      torchyard_compile:
        description: Make C(torch.compile) work, with Triton and a compiler on every host, and verify it.
        type: raw
        default: false
      torchyard_verify:
        description: C(device) computes on each GPU. C(build_only) needs no GPU or driver, and ends as C(built).
        type: raw
        default: device
      torchyard_checks:
        description: >-
          More checks. C(load) watches the GPU's load during a matrix product, C(libtorch) builds a C++ program, and
          C(fabric) runs an all-reduce between hosts. The path of a Python file on the controller runs your own test.
        type: raw
        default: []
      torchyard_test_files:
        description: Files of PyTorch's own test suite to run at verification, such as C(test_type_info.py).
        type: raw
        default: []
      torchyard_mnist:
        description: A directory on the hosts with MNIST's four files, to train on at verification.
        type: raw
      torchyard_batch:
        description: How many hosts of a key change in one wave, after its canary. A number or a percentage.
        type: raw
        default: 10
      torchyard_failure_budget:
        description: How many hosts of a key may fail before the rest are held back. A number or a percentage.
        type: raw
        default: 10%
      torchyard_before:
        description: A file of tasks on the controller to run before a host is changed, such as draining it.
        type: raw
      torchyard_after:
        description: A file of tasks to run after that, whatever became of the host.
        type: raw
      torchyard_switch:
        description: With false, a release is installed and verified, and C(current) stays where it is.
        type: raw
        default: true
      torchyard_release_name:
        description: The name of a line of releases that has its own C(current) and its own module, such as C(2.8-stable).
        type: raw
      torchyard_system_packages:
        description: With false, no package or repository is installed, and no root is needed for writable directories.
        type: raw
        default: true
      torchyard_allow:
        description: Consent to any of C(driver), C(reboot), C(replace_toolkit), C(default_compiler), C(unsigned) and C(engine).
        type: raw
        default: []
      torchyard_amdgpu_dkms:
        description: Install AMD's DKMS module even if the kernel's own C(amdgpu) drives the GPU. It needs the consent C(driver).
        type: raw
        default: false
      torchyard_update:
        description: Move on from the stack, commits, dependencies and revisions that the wheelhouse has recorded.
        type: raw
        default: false
      torchyard_force:
        description: Turn compatibility refusals into warnings. It does not stand in for consent.
        type: raw
        default: false
      torchyard_user:
        description: The account that owns the releases. If not set, the connecting user.
        type: raw
      torchyard_prefix:
        description: The directory on the host for releases.
        type: raw
        default: /opt/torchyard
      torchyard_shared_prefix:
        description: Whether several hosts mount the same prefix. C(auto) says so of a network file system.
        type: raw
        default: auto
      torchyard_work_dir:
        description: The directory on the host for sources, build trees and ccache. Use a local disk.
        type: raw
        default: /var/lib/torchyard
      torchyard_wheelhouse:
        description: The directory on the controller for built wheels. If not set, C(wheelhouse/) beside the inventory.
        type: raw
      torchyard_report_dir:
        description: The directory on the controller for reports. If not set, C(reports/) beside the inventory.
        type: raw
      torchyard_export_dir:
        description: The directory on the controller that the playbook C(export) writes. If not set, C(export/) beside the inventory.
        type: raw
      torchyard_export_url:
        description: The address at which users reach that directory, for the commands on its page. If not set, its path.
        type: raw
      torchyard_keep_reports:
        description: How many earlier reports of each playbook stay in C(history/), beside the newest.
        type: raw
        default: 30
      torchyard_signing_key:
        description: The path of an SSH key on the controller, which signs each new entry of the wheelhouse.
        type: raw
      torchyard_trusted_keys:
        description: Public SSH keys, or files of them on the controller. An entry that none of them has signed is refused.
        type: raw
        default: []
      torchyard_fetch:
        description: Who downloads sources and Python and conda packages. C(controller) pushes them to the hosts.
        type: raw
        default: hosts
      torchyard_mirrors:
        description: Replacements by URL prefix. The keys C(pypi) and C(conda-forge) name pip's index and conda's channel.
        type: raw
        default: {}
      torchyard_proxy:
        description: The URL of a proxy for all downloads.
        type: raw
      torchyard_no_proxy:
        description: Hosts and domains that are reached without the proxy, besides the loopback.
        type: raw
        default: []
      torchyard_ca_bundle:
        description: The path, on the hosts, of the CA certificates that downloads are checked against.
        type: raw
      torchyard_micromamba_url:
        description: Where micromamba is downloaded from.
        type: raw
        default: https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
      torchyard_micromamba_checksum:
        description: The SHA-256 checksum of that download.
        type: raw
        default: sha256:366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
      torchyard_micromamba:
        description: The path of a micromamba on the controller, which is copied instead of downloaded.
        type: raw
      torchyard_host_micromamba:
        description: The path of a micromamba that the host already has.
        type: raw
      torchyard_os:
        description: >-
          Only for the C(plan) playbook, the system of a host that does not exist yet, such as C(ubuntu-22.04),
          C(rocky-9), C(linuxmint-22) or C(pop-24.04). Needs C(torchyard_archs) or backend C(cpu).
        type: raw
