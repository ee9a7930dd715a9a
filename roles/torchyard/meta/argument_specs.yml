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
        description: >-
          The name of a stack, which is a set of versions that fit together. C(auto) takes the newest that fits the GPU
          and the system.
        type: raw
        default: auto
      torchyard_stacks:
        description: Stacks of your own. Each name maps to settings, which are written without C(torchyard_).
        type: raw
        default: {}
      torchyard_backend:
        description: >-
          What torch computes with. C(rocm) is for AMD's GPUs, C(cuda) for NVIDIA's, and C(cpu) for none. C(auto) goes
          by the host's GPU.
        type: raw
        default: auto
      torchyard_archs:
        description: >-
          The GPU targets to compile for, such as C(gfx90a;gfx942) or C(8.0 9.0+PTX), or cards such as C(RX 580). If not
          set, they are detected.
        type: raw
      torchyard_torch_version:
        description: The version of torch. Any version that you leave out comes from the stack, or is chosen to fit those that you give.
        type: raw
      torchyard_vision_version:
        description: The version of torchvision.
        type: raw
      torchyard_rocm_version:
        description: The version of ROCm.
        type: raw
      torchyard_cuda_version:
        description: The version of CUDA, such as C(12.8). A third number is ignored.
        type: raw
      torchyard_cudnn_version:
        description: The version of cuDNN.
        type: raw
      torchyard_python_version:
        description: The version of Python, such as C(3.12). A third number is ignored.
        type: raw
      torchyard_torch_repo:
        description: The git URL of torch. If not set, PyTorch's own repository is used, or AMD's fork where the planned ROCm needs that.
        type: raw
      torchyard_torch_ref:
        description: A tag, branch or commit of torch. If not set, the version's tag, or its branch in AMD's fork.
        type: raw
      torchyard_vision_repo:
        description: The git URL of torchvision. If not set, PyTorch's own repository is used.
        type: raw
      torchyard_vision_ref:
        description: A tag, branch or commit of torchvision. If not set, the version's tag.
        type: raw
      torchyard_torch_patches:
        description: Patch files on the controller, as C(git diff) writes them, to apply to torch in this order.
        type: raw
        default: []
      torchyard_vision_patches:
        description: Patch files on the controller, to apply to torchvision in this order.
        type: raw
        default: []
      torchyard_torch_source:
        description: >-
          The path of a checkout or a source archive of torch on the builder, to use in place of the git URL. The method
          C(develop) builds in that checkout.
        type: raw
      torchyard_vision_source:
        description: The path of a checkout or a source archive of torchvision on the builder. It is always built from a copy.
        type: raw
      torchyard_wheels:
        description: >-
          For the method C(prebuilt), wheel files of torch and torchvision on the controller. They are installed in
          place of those on PyTorch's index.
        type: raw
        default: []
      torchyard_image:
        description: For the method C(container), the image to run. If not set, an AMD GPU gets C(rocm/pytorch:latest).
        type: raw
      torchyard_method:
        description: >-
          Where torch comes from. C(wheel) compiles it, and C(develop) compiles it in your checkout. C(prebuilt) takes
          the official wheel, C(installed) takes the torch that C(torchyard_python) already has, and C(container) runs
          an image.
        type: raw
        default: wheel
      torchyard_python:
        description: >-
          Where Python comes from. Give C(conda), C(system) or the path of an interpreter. The default is C(conda), or
          C(system) for the method C(installed).
        type: raw
      torchyard_compiler:
        description: >-
          The C and C++ compiler, such as C(gcc-11) or C(clang-19). If not set, the system's gcc is used, or the nearest
          version that fits.
        type: raw
      torchyard_toolkit:
        description: >-
          Where ROCm or CUDA comes from. C(auto) keeps an installed one that supports the GPU, and otherwise installs
          the vendor's. C(vendor) takes AMD's or NVIDIA's packages, and C(distribution) the system's own. C(installed),
          or the path of a toolkit, uses what is there and leaves it alone. C(conda) puts CUDA and a compiler under the
          prefix, and needs no root.
        type: raw
        default: auto
      torchyard_inside:
        description: >-
          Build and run torch inside a container of this system, such as C(ubuntu-22.04), while the host keeps its own
          system and kernel driver. C(auto) does so only where nothing fits the host itself.
        type: raw
      torchyard_mpi:
        description: Builds torch with MPI, and verifies that it works. Give C(openmpi), C(mpich) or the path of your own MPI on the hosts.
        type: raw
      torchyard_build_env:
        description: More environment variables for the compile of torch and torchvision. True and false become 1 and 0.
        type: raw
        default: {}
      torchyard_build_requirements:
        description: More pip requirements for the build environment, such as C(mkl-static).
        type: raw
        default: []
      torchyard_build_packages:
        description: More system packages for the builder, named as its package manager names them.
        type: raw
        default: []
      torchyard_blas_packages:
        description: >-
          The system packages that provide linear algebra on the CPU. C(auto) means static MKL for torch 2 on x86-64,
          and OpenBLAS otherwise. A list of packages replaces both, and C([]) installs none.
        type: raw
        default: auto
      torchyard_build_label:
        description: A word to add to the wheels' version. C(mylabel) gives a version such as C(2.8.0+cu128.sm70.mylabel).
        type: raw
      torchyard_builders:
        description: The hosts that should compile. If empty, the host that can run the most compile jobs is chosen for each key.
        type: raw
        default: []
      torchyard_extensions:
        description: Packages to compile against this torch, such as C(torchaudio). Give a list of names, or a mapping of names to recipes.
        type: raw
        default: {}
      torchyard_packages:
        description: More pip requirements to install into the release. Changing them makes a new release, but compiles nothing.
        type: raw
        default: []
      torchyard_compile:
        description: Makes C(torch.compile) work, and verifies it. Every host then gets Triton and a compiler.
        type: raw
        default: false
      torchyard_verify:
        description: >-
          How a release is verified. C(device) computes on each GPU. C(build_only) needs no GPU or driver, and the host
          ends as C(built).
        type: raw
        default: device
      torchyard_checks:
        description: >-
          More checks for verification. C(load) watches the GPU's load during a matrix product, C(libtorch) builds a C++
          program, and C(fabric) tests the network between hosts with an all-reduce. To run a test of your own, give the
          path of its Python file on the controller.
        type: raw
        default: []
      torchyard_test_files:
        description: Files of PyTorch's own test suite to run at verification, such as C(test_type_info.py).
        type: raw
        default: []
      torchyard_mnist:
        description: A directory on the hosts that holds the four files of the MNIST data set. Verification then trains a network on them.
        type: raw
      torchyard_batch:
        description: How many hosts with the same key are in one wave, after the canary. Give a number or a percentage.
        type: raw
        default: 10
      torchyard_failure_budget:
        description: How many hosts with the same key may fail before the rest are held back. Give a number or a percentage.
        type: raw
        default: 10%
      torchyard_before:
        description: A file of Ansible tasks on the controller. They run before a host is changed, for example to drain it.
        type: raw
      torchyard_after:
        description: A file of Ansible tasks on the controller. They run after a host was changed, even if it failed.
        type: raw
      torchyard_switch:
        description: Whether a verified release becomes C(current). With false, it is only installed and verified.
        type: raw
        default: true
      torchyard_release_name:
        description: >-
          Deploys into a named line of releases, such as C(2.8-stable). The line has its own C(current) and its own
          environment module.
        type: raw
      torchyard_system_packages:
        description: >-
          Whether system packages and repositories may be installed. With false, a run needs no root if the user may
          write the prefix and the work directory.
        type: raw
        default: true
      torchyard_allow:
        description: >-
          The risky changes that you permit. List any of C(driver), C(reboot), C(replace_toolkit), C(default_compiler),
          C(unsigned) and C(engine).
        type: raw
        default: []
      torchyard_amdgpu_dkms:
        description: >-
          Installs AMD's kernel module with DKMS, even if the kernel's own C(amdgpu) drives the GPU. It needs C(driver)
          in C(torchyard_allow).
        type: raw
        default: false
      torchyard_update:
        description: >-
          Chooses the stack, the commits and the packages' versions again, and takes the fixes that are waiting. Without
          it, a run keeps what the wheelhouse has recorded.
        type: raw
        default: false
      torchyard_force:
        description: >-
          Goes on with a warning where the compatibility data would refuse a host. It permits nothing that needs
          C(torchyard_allow).
        type: raw
        default: false
      torchyard_user:
        description: The account on the host that owns the releases. If not set, the user that Ansible logs in as.
        type: raw
      torchyard_prefix:
        description: The directory on the host for releases.
        type: raw
        default: /opt/torchyard
      torchyard_shared_prefix:
        description: Whether several hosts mount the same prefix. C(auto) assumes that they do if it is on a network file system.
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
        description: >-
          The address at which users reach the export. The commands on the export's page use it. If not set, they use
          the directory's path.
        type: raw
      torchyard_keep_reports:
        description: How many earlier reports of each playbook are kept in C(history/), in the report directory.
        type: raw
        default: 30
      torchyard_signing_key:
        description: The path of a private SSH key on the controller. Each new entry of the wheelhouse is signed with it.
        type: raw
      torchyard_trusted_keys:
        description: >-
          Public SSH keys, or files on the controller that hold them. If any are given, an entry that none of them has
          signed is refused.
        type: raw
        default: []
      torchyard_fetch:
        description: >-
          Who downloads the sources and the Python and conda packages. With C(hosts), each host does. With
          C(controller), the controller downloads them and sends them to the hosts.
        type: raw
        default: hosts
      torchyard_mirrors:
        description: >-
          Maps the start of a URL to the address of its mirror. Use the words C(pypi) and C(conda-forge) for pip's index
          and conda's channel.
        type: raw
        default: {}
      torchyard_proxy:
        description: The URL of a proxy for all downloads.
        type: raw
      torchyard_no_proxy:
        description: Hosts and domains that are reached without the proxy. Loopback addresses always are.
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
        description: The path of a micromamba on the controller. It is copied to the hosts, so nothing has to download it.
        type: raw
      torchyard_host_micromamba:
        description: The path of a micromamba that the host already has.
        type: raw
      torchyard_os:
        description: >-
          Lets the C(plan) playbook plan a host that does not exist yet. Give its system, such as C(ubuntu-22.04),
          C(rocky-9), C(linuxmint-22) or C(pop-24.04). Also set C(torchyard_archs), or the backend C(cpu).
        type: raw
