# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What each kind of failure means, and what to do about it."""

from __future__ import annotations

from typing import NamedTuple


class Kind(NamedTuple):
    cause: str
    fix: str
    transient: bool = False
    lasting_if: str = ""  # words near the error which show that another try would end the same way


_TURNED_AWAY = (
    r"(?i)certificate|SSL connect error|(?:error:?|HTTP|HTTP/[\d.]+|code:?|response|status:?) 4(?:0[1347]|10)\b"
    r"|\b4(?:0[1347]|10) +(?:(?:File )?Not Found|Forbidden|Unauthorized|Proxy|Gone)|a Release file"
    r"|Authentication failed|could not read Username|repository (?:'\S+' )?not found|Permission denied"
    r"|does not appear to be a git repository"
)

KINDS = {
    "none": Kind("The log shows no failure.", "No action is needed."),
    "unknown": Kind(
        "The failure is not a known one.",
        "Start from the line that is quoted, and read the output around it.",
    ),
    "compiler_oom_killed": Kind(
        "The host ran out of memory, and the compiler or linker was killed.",
        "Run again with a lower MAX_JOBS in torchyard_build_env. If one job is too many, add memory or swap, "
        "or name a larger host in torchyard_builders.",
        transient=True,
    ),
    "disk_full": Kind(
        "A file system or quota filled up.",
        "Free space where the evidence points, or set torchyard_work_dir or torchyard_prefix to a larger disk.",
    ),
    "internal_compiler_error": Kind(
        "The compiler itself crashed.",
        "Run again. If the same file crashes it, choose another compiler through torchyard_stack; "
        "if the file differs each time, test the host's memory.",
        transient=True,
    ),
    "network_clone": Kind(
        "git could not fetch a repository or submodule.",
        "Run again later. If the server is blocked or refuses, check the URL and its credentials, "
        "or set torchyard_mirrors, torchyard_proxy or torchyard_ca_bundle.",
        transient=True,
        lasting_if=_TURNED_AWAY,
    ),
    "network_download": Kind(
        "A download failed.",
        "Run again later. If the server lacks the file, check the version and that a mirror is complete. If it is "
        "blocked or not trusted, set torchyard_mirrors, torchyard_proxy or torchyard_ca_bundle.",
        transient=True,
        lasting_if=_TURNED_AWAY,
    ),
    "submodule_missing": Kind(
        "A git submodule is empty or incomplete.",
        "Remove its directory and run `git submodule update --init --recursive --force`. "
        "Check that torchyard_mirrors covers the submodules too.",
    ),
    "submodule_stale": Kind(
        "A git submodule is at another revision than the checkout expects.",
        "Set its directory aside, then run `git submodule sync` and `git submodule update --init --recursive`. "
        "If torchyard_mirrors serves it, refresh the mirror.",
    ),
    "hipify_not_run": Kind(
        "The HIP sources were not generated from the CUDA ones.",
        "Run `python tools/amd_build/build_amd.py` in the checkout before configuring. "
        "The collection does that when torchyard_backend is rocm.",
    ),
    "cmake4_policy": Kind(
        "CMake 4 rejects the old minimum version or policy of a bundled project.",
        "Use a CMake older than 4, or set CMAKE_POLICY_VERSION_MINIMUM to 3.5 in torchyard_build_env.",
    ),
    "cmake_too_old": Kind(
        "The CMake that the build found is older than the sources need.",
        "Put a newer CMake first on PATH. The collection picks CMake by torchyard_torch_version, "
        "so make that agree with torchyard_torch_ref.",
    ),
    "stale_cmake_cache": Kind(
        "The build directory was configured for another generator, compiler or source path.",
        "Delete the build directory under torchyard_work_dir and run again.",
    ),
    "rocm_arch_not_set": Kind(
        "The ROCm build was given no GPU target and could not detect one.",
        "Set torchyard_archs (PYTORCH_ROCM_ARCH), for example to gfx90a.",
    ),
    "find_dependency_hip_case": Kind(
        "A ROCm library asks CMake for the package hip, and this PyTorch only makes HIP findable.",
        "Apply the cmake_patches role, or set hip_DIR in torchyard_build_env to the directory of hip-config.cmake. "
        "torch 1.7 and newer need neither.",
    ),
    "rccl_not_found": Kind(
        "The build did not find RCCL.",
        "Install ROCm's rccl development package and set RCCL_DIR to the directory of rccl-config.cmake, "
        "or set USE_RCCL and USE_NCCL to 0, in torchyard_build_env.",
    ),
    "rocm_package_missing": Kind(
        "A part of ROCm is not installed, or not on CMake's search path.",
        "Install the package that the evidence names, from the same ROCm release, "
        "or choose a complete release with torchyard_rocm_version.",
    ),
    "rocm_header_missing": Kind(
        "The headers of a ROCm library are not installed, or not where these sources look.",
        "Install that library's development package (Thrust is in rocthrust, formerly hip-thrust). "
        "If it is there, choose a torchyard_rocm_version that fits this torch.",
    ),
    "hipblaslt_mismatch": Kind(
        "The installed hipBLASLt has another interface than these sources use.",
        "Pair torchyard_torch_version with a torchyard_rocm_version that it supports, "
        "and take hipBLASLt from that same ROCm release.",
    ),
    "gcc_too_old": Kind(
        "The C++ compiler is older than the sources accept.",
        "Name a newer one in torchyard_compiler, or lower torchyard_torch_version. If it is an extension whose own "
        "options ask for an older standard, such as -std=c++17, raise that with a patch.",
    ),
    "gcc_too_new_for_nvcc": Kind(
        "The host compiler is newer than this CUDA toolkit supports.",
        "Raise torchyard_cuda_version, or name an older gcc in torchyard_compiler.",
    ),
    "glibc_too_new_for_cuda": Kind(
        "This CUDA's headers declare mathematical functions otherwise than this system's newer glibc does.",
        "Raise torchyard_cuda_version to one that NVIDIA offers for this system. For a card that needs the older "
        "CUDA, set torchyard_method: prebuilt.",
    ),
    "nvcc_unsupported_arch": Kind(
        "This CUDA toolkit or torch does not know one of the GPU targets.",
        "If nvcc says so, choose a torchyard_cuda_version that supports the GPU. If torch does (Unknown CUDA arch), "
        "raise torchyard_torch_version. Or remove the target from torchyard_archs.",
    ),
    "invalid_gfx_target": Kind(
        "This ROCm's compiler does not know one of the GPU targets.",
        "Correct torchyard_archs, or choose a torchyard_rocm_version that supports the GPU.",
    ),
    "cxx_std_headers_missing": Kind(
        "clang finds no C++ standard library for the gcc installation that it selects.",
        "Install the libstdc++ development package of the newest installed gcc, such as libstdc++-12-dev, "
        "through torchyard_build_packages.",
    ),
    "cxx_option_for_c": Kind(
        "A C file was given a C++ standard, which this compiler refuses.",
        "Name a gcc in torchyard_compiler. With clang, take -std out of CFLAGS and leave CMAKE_PROJECT_INCLUDE to "
        "the collection, which fixes this in torch's ROCm build with CMake 3.19 or newer.",
    ),
    "werror_new_compiler": Kind(
        "The compiler gives a warning that these sources treat as an error.",
        "Add -Wno-error=NAME, with the name from the evidence, to CFLAGS and CXXFLAGS in torchyard_build_env, "
        "or use an older compiler.",
    ),
    "gcn_codegen_failed": Kind(
        "ROCm's compiler could not generate code for the GPU target.",
        "Remove leftovers of other ROCm versions, and check that torchyard_rocm_version and this torch "
        "support every target in torchyard_archs.",
    ),
    "relocation_overflow": Kind(
        "The library grew too large for 32-bit relocations.",
        "List only the targets that you need in torchyard_archs, and build without debug information.",
    ),
    "hip_libs_not_linked": Kind(
        "The linker was not told where ROCm's libraries are, or they are missing.",
        "Check that the ROCm installation is complete, remove HIP_PATH and CMAKE_PREFIX_PATH "
        "from torchyard_build_env, and build in a clean directory.",
    ),
    "conda_compiler_compat_ld": Kind(
        "conda's own linker shadows the system's and cannot use the system's objects or libraries.",
        "Rename compiler_compat/ld in the conda environment for the build, or set torchyard_python to system.",
    ),
    "libstdcxx_too_old": Kind(
        "The libstdc++ that is found first, often conda's, is older than the one the code was built against.",
        "Update libstdcxx-ng in the conda environment, or set torchyard_python to system.",
    ),
    "python_module_missing": Kind(
        "A Python module is missing from the environment.",
        "Add its package to torchyard_build_requirements for a build, or to torchyard_packages for a release; "
        "pkg_resources is in `setuptools<82`, and distutils in any setuptools. Make torchyard_torch_version agree "
        "with torchyard_torch_ref, since it picks the build's requirements.",
    ),
    "numpy2_abi": Kind(
        "The code was written or compiled for another NumPy than the installed one.",
        "Install `numpy<2`, or set torchyard_torch_version to 2.3 or newer.",
    ),
    "import_from_source_dir": Kind(
        "Python was started in the checkout, whose directory shadows the installed package.",
        "Start Python in another directory, and take the checkout off PYTHONPATH.",
    ),
    "torchvision_ops_missing": Kind(
        "torchvision's compiled operators are missing, or were built for another torch or backend.",
        "With torchyard_wheels, give a torch and a torchvision from the same index, or only the torch. Otherwise unset "
        "torchyard_vision_version if you have set it, and install no other torch or torchvision over the result.",
    ),
    "triton_mismatch": Kind(
        "Triton is missing, or is not the version that this torch expects.",
        "Set torchyard_compile: true, or put the version from the checkout's .ci/docker/triton_version.txt into "
        "torchyard_packages.",
    ),
    "shared_library_missing": Kind(
        "A shared library is not installed, or not on the loader's path.",
        "Source the release's activate script. If that is not enough, install the library that the evidence names.",
    ),
    "no_binary_for_gpu": Kind(
        "The build, or a library that it uses, holds no code for this GPU.",
        "Add the GPU's target to torchyard_archs, or unset that to have it detected, and build again. "
        "If rocBLAS lacks it, no compile helps: choose a torchyard_rocm_version that has the GPU. "
        "On ROCm, a card that borrows another target also needs HSA_OVERRIDE_GFX_VERSION, which activate sets.",
    ),
    "illegal_instruction": Kind(
        "The GPU or CPU was given code built for another model.",
        "Remove any HSA_OVERRIDE_GFX_VERSION of your own and set torchyard_archs to the real target. "
        "For a CPU, remove -march=native from torchyard_build_env.",
    ),
    "gpu_segfault": Kind(
        "The process crashed, most often because the GPU's code, firmware or kernel driver does not fit it.",
        "Check that torchyard_rocm_version supports the GPU and that torchyard_archs names it. If so, try another "
        "linux-firmware or kernel, above all after an update. Hide an integrated GPU beside a card with "
        "ROCR_VISIBLE_DEVICES, and remove any HSA_OVERRIDE_GFX_VERSION of your own.",
    ),
    "kfd_permission": Kind(
        "The user may not open /dev/kfd or the GPU's render node.",
        "Add torchyard_user to the groups that own them, usually render and video, and log in again.",
    ),
    "fabric_manager_missing": Kind(
        "The GPUs are joined by an NVSwitch, and NVIDIA's Fabric Manager has not set it up.",
        "Install nvidia-fabricmanager at exactly the driver's version, and start its service. "
        "To have that done, add driver to torchyard_allow.",
    ),
    "amdgpu_driver_not_loaded": Kind(
        "The amdgpu kernel driver is not loaded, or /dev/kfd is not passed into the container.",
        "Read dmesg for the reason, such as Secure Boot or an unsupported kernel. "
        "To have the driver installed, add driver and reboot to torchyard_allow.",
    ),
    "nvidia_driver_not_loaded": Kind(
        "NVIDIA's driver is not installed or not loaded, or is not passed into the container.",
        "Read dmesg for the reason, such as Secure Boot, nouveau, a new kernel or a branch that does not know the "
        "card. To have the driver installed, add driver and reboot to torchyard_allow. On an AMD GPU, this torch is "
        "a CUDA build: set torchyard_backend to rocm.",
    ),
    "nvidia_driver_too_old": Kind(
        "The NVIDIA driver is older than the CUDA that the code was built with.",
        "Add driver and reboot to torchyard_allow to have it upgraded, or lower torchyard_cuda_version.",
    ),
    "nvidia_driver_mismatch": Kind(
        "NVIDIA's loaded kernel module and its libraries are of different versions.",
        "Reboot if the driver was upgraded. Otherwise remove the other version's packages, and take cuda-compat off "
        "the loader's path.",
    ),
    "no_gpu_visible": Kind(
        "The runtime sees no GPU.",
        "Check that nvidia-smi or rocminfo shows it to this user, and that CUDA_VISIBLE_DEVICES, HIP_VISIBLE_DEVICES "
        "or ROCR_VISIBLE_DEVICES does not hide it. CUDA needs the module nvidia_uvm, and ROCm the groups render and "
        "video. Under WSL, torch must load the system's libhsa-runtime64 and not a wheel's copy.",
    ),
    "pcie_atomics_missing": Kind(
        "The GPU refused a kernel, most often for want of PCIe atomics in its slot or virtual machine.",
        "Move the card to a slot that is wired to the CPU, or enable atomics in the hypervisor.",
    ),
    "shared_memory_too_small": Kind(
        "/dev/shm is too small for the processes that share tensors through it.",
        "Enlarge /dev/shm; a container needs --shm-size or --ipc=host. NCCL does without it if NCCL_SHM_DISABLE is 1.",
    ),
    "hipblaslt_unsupported_gpu": Kind(
        "torch calls hipBLASLt, which has no kernels for this GPU.",
        "Set TORCH_BLAS_PREFER_HIPBLASLT=0 where torch runs, or raise torchyard_torch_version and "
        "torchyard_rocm_version.",
    ),
    "miopen_cache_unusable": Kind(
        "MIOpen cannot use its database of kernels, which lies in the user's home.",
        "Point MIOPEN_USER_DB_PATH and MIOPEN_CUSTOM_CACHE_DIR at an empty, writable directory on a local disk.",
    ),
    "triton_ptxas_too_old": Kind(
        "The ptxas that Triton uses does not fit this GPU or CUDA.",
        "Point TRITON_PTXAS_PATH at the ptxas of a CUDA toolkit that knows the GPU, or raise "
        "torchyard_torch_version, which brings a newer Triton.",
    ),
    "libcuda_not_found": Kind(
        "The linker does not find libcuda.so, which comes with NVIDIA's driver.",
        "Run ldconfig on the directory of libcuda.so.1, or add the toolkit's lib64/stubs to LIBRARY_PATH. Triton "
        "also reads TRITON_LIBCUDA_PATH.",
    ),
    "library_version_mismatch": Kind(
        "A library is loaded in another version than the code was built against; often another copy shadows the "
        "right one.",
        "Find the library that should have the symbol, such as NCCL, cuDNN, nvJitLink or MKL, with ldd. Take the "
        "other copy off LD_LIBRARY_PATH and LD_PRELOAD, or out of torchyard_packages. For iJIT_NotifyEvent, install "
        "`mkl<2024.1`.",
    ),
    "extension_abi_mismatch": Kind(
        "An extension was compiled for another torch, backend, Python or C++ ABI.",
        "Name it in torchyard_extensions to have it compiled against this torch, or name a wheel that was made for "
        "exactly this torch in torchyard_packages.",
    ),
    "compiler_mangling_mismatch": Kind(
        "The host's compiler and the GPU's mangle a template's name differently.",
        "Add -fclang-abi-compat=17 to the options of whichever is clang 18 or newer, through CXXFLAGS or "
        "HIPCC_COMPILE_FLAGS_APPEND in torchyard_build_env, or name a gcc in torchyard_compiler.",
    ),
    "executable_stack": Kind(
        "A library asks for an executable stack, which glibc 2.41 and newer, or SELinux, refuses.",
        "Raise torchyard_rocm_version or torchyard_torch_version, or run `patchelf --clear-execstack` on the library.",
    ),
    "openmp_conflict": Kind(
        "The process loads two OpenMP runtimes, or loads one too late.",
        "Import torch before the other package. With MKL, set MKL_THREADING_LAYER=GNU; "
        "for a static TLS block, name the library in LD_PRELOAD.",
    ),
    "glibc_too_old": Kind(
        "The program or library was built for a newer glibc than this system has.",
        "Compile it on this system, with torchyard_method: wheel, or take an older version of it.",
    ),
    "damaged_file": Kind(
        "A package, archive or library is cut short or is not what its name says.",
        "Delete the file that the evidence names, and any cached copy, and fetch or install it again. Check that the "
        "disk is not full.",
    ),
    "compiler_missing": Kind(
        "No C or C++ compiler was found.",
        "Install gcc and g++, or correct torchyard_compiler. For torch.compile, torchyard_compile: true puts one on "
        "every host.",
    ),
    "gcc_too_new": Kind(
        "The sources rely on a header, such as cstdint, that this compiler's library no longer includes by itself.",
        "Name an older gcc in torchyard_compiler, raise torchyard_torch_version, or add the include through "
        "torchyard_torch_patches.",
    ),
    "python_headers_missing": Kind(
        "Python's headers are not installed.",
        "Install python3-dev or python3-devel for this Python's version, or set torchyard_python to conda.",
    ),
    "cuda_not_found": Kind(
        "The CUDA toolkit, or a part of it such as nvcc or cuDNN, is not installed or not where the build looks.",
        "Set torchyard_toolkit to vendor to have all of it installed, or to the directory that holds bin/nvcc. A "
        "build by hand needs that directory in CUDA_HOME.",
    ),
    "cuda_version_mismatch": Kind(
        "Two versions of CUDA are mixed, such as nvcc's and the one that torch was built with.",
        "Point CUDA_HOME and PATH at the toolkit that torch was built with, or set torchyard_cuda_version to the "
        "installed one.",
    ),
    "cuda_api_mismatch": Kind(
        "These sources use a name that this version of CUDA or of its libraries does not have.",
        "Pair torchyard_torch_version with a torchyard_cuda_version and torchyard_cudnn_version that it supports.",
    ),
    "rocm_api_mismatch": Kind(
        "These sources use a name that this version of ROCm does not have.",
        "Pair torchyard_torch_version with a torchyard_rocm_version that it supports, and remove leftovers of other "
        "ROCm versions.",
    ),
    "torch_api_mismatch": Kind(
        "These sources were written for an older torch, and use a part that this one no longer has.",
        "Take a newer version of the extension, or lower torchyard_torch_version.",
    ),
    "composable_kernel_target": Kind(
        "The Composable Kernel that this torch pins does not know one of the GPU targets.",
        "Remove the target from torchyard_archs, or raise torchyard_torch_version. From torch 2.9 on, set "
        "USE_ROCM_CK_GEMM to 0 in torchyard_build_env to build without it.",
    ),
    "download_checksum_mismatch": Kind(
        "A download arrived, but with another checksum than the one that is pinned for it.",
        "If the sources pin it, build a torchyard_torch_ref that has the corrected one. Otherwise refresh the mirror "
        "or the proxy's cache, and the package index. Do not switch the check off.",
    ),
    "repository_key_rejected": Kind(
        "A repository or package has no signature that this system accepts: the signing key is missing, expired or "
        "too weak (SHA-1).",
        "Use the vendor's repository for exactly this system, with its current key, and remove older entries for it. "
        "A mirror must copy the signatures too.",
    ),
    "repository_misconfigured": Kind(
        "The package manager's list of repositories is malformed, contradicts itself or is out of date.",
        "Correct or remove the entry that the evidence names, under /etc/apt/sources.list.d or /etc/yum.repos.d.",
    ),
    "package_not_found": Kind(
        "No configured repository has the package in that version.",
        "Check the name and the version, that its repository is enabled, and that a mirror is complete.",
    ),
    "package_conflict": Kind(
        "The packages conflict with each other or with installed ones, or need one that no repository offers.",
        "Remove or release the package in the way, often the distribution's own ROCm or NVIDIA one, or give the "
        "vendor's repository a higher priority. On EL, a missing dependency is often in EPEL or CRB.",
    ),
    "package_script_failed": Kind(
        "A package's own installation script failed.",
        "Fix what the script complains about, then run `dpkg --configure -a` or reinstall the package.",
    ),
    "package_manager_busy": Kind(
        "Another package manager holds the lock.",
        "Let it finish, and run again. It is often an automatic update.",
        transient=True,
    ),
    "package_database_broken": Kind(
        "The package database is damaged, or an earlier installation was interrupted.",
        "Run `dpkg --configure -a` and `apt-get update`, or `rpm --rebuilddb`, and run again.",
    ),
    "kernel_headers_missing": Kind(
        "The headers of the kernel are not installed, or the repositories no longer have them.",
        "Install linux-headers or kernel-devel of exactly that kernel, or upgrade the kernel and reboot.",
    ),
    "dkms_build_failed": Kind(
        "DKMS could not build the driver's kernel module, most often because the kernel is newer than the driver.",
        "Take a newer driver, or boot a kernel that this one supports; for AMD, the kernel's own amdgpu may do. If "
        "make.log under /var/lib/dkms misses a compiler, install the gcc that built the kernel.",
    ),
    "module_not_signed": Kind(
        "Secure Boot refuses a kernel module that no enrolled key has signed.",
        "Enrol DKMS's key with `mokutil --import` and confirm it at the next boot, or use the distribution's signed "
        "module.",
    ),
    "no_matching_wheel": Kind(
        "The index has no wheel of that version for this Python and platform.",
        "Check the name and the version, choose another torchyard_python_version, and see that the index or mirror "
        "has the package and lets this host in.",
    ),
    "requirements_conflict": Kind(
        "The Python requirements conflict; often a package asks for another torch than the release's.",
        "Loosen or change the versions in torchyard_packages or torchyard_build_requirements, or choose the "
        "torchyard_torch_version that the package asks for.",
    ),
    "pip_build_isolation": Kind(
        "The package needs torch to build, and pip builds it in an isolated environment that has none.",
        "Name it in torchyard_extensions and not in torchyard_packages, or install it in a torchyard-venv with `pip "
        "install --no-build-isolation`.",
    ),
    "conda_terms_of_service": Kind(
        "Anaconda's channels serve only those who have accepted their terms.",
        "Accept them with `conda tos accept`, or use conda-forge alone.",
    ),
    "conda_unsolvable": Kind(
        "The conda channel has no packages that fit the request and this system.",
        "Choose another torchyard_python_version, or with torchyard_toolkit: conda another torchyard_cuda_version, "
        "and see that a mirror of conda-forge is complete.",
    ),
}
