---
__rocm_packages_source: "{{ torchyard_plan.toolkit.source }}"
__rocm_packages_prefix: "{{ torchyard_plan.toolkit.path }}"
__rocm_packages_from_debian: "{{ __rocm_packages_prefix == '/usr' }}"
__rocm_packages_may_install: "{{ torchyard_plan.site.system_packages and __rocm_packages_source not in ['installed', 'bundled'] }}"
__rocm_packages_may_replace: "{{ 'replace_toolkit' in torchyard_plan.site.allow }}"
__rocm_packages_layout: >-
  {{ (__rocm_packages_distribution_rules if __rocm_packages_from_debian else __rocm_packages_vendor_rules)
     | torchyard.gpu.rocm_rules(torchyard_plan, kernel=__torchyard_host.kernel) }}

__rocm_packages_asked_usecases: "{{ rocm_packages_usecases | torchyard.gpu.words }}"
__rocm_packages_own_list: "{{ __rocm_packages_layout.runtime + (__rocm_packages_layout.headers if torchyard_plan.needs_headers else []) }}"
__rocm_packages_wanted: >-
  {{ (([] if __rocm_packages_asked_usecases else __rocm_packages_own_list) + rocm_packages_extra | torchyard.gpu.words)
     | product([__rocm_packages_layout.suffix]) | map('join') + __rocm_packages_layout.system }}

__rocm_packages_installer_argv: >-
  {{ ['amdgpu-install', '-y', '--no-dkms', '--no-32', '--usecase=' ~ __rocm_packages_usecases | join(','),
      '--rocmrelease=' ~ __rocm_packages_layout.suffix] }}
__rocm_packages_usecases: >-
  {{ (__rocm_packages_asked_usecases + (__rocm_packages_builder_usecases if torchyard_plan.needs_headers else [])) | unique }}
__rocm_packages_usecase_stamp: "{{ __rocm_packages_prefix }}/.info/torchyard-usecase-"

# As the host was before this run, less what is replaced.
__rocm_packages_others: "{{ __rocm_packages_before.prefixes | difference([__rocm_packages_prefix] + torchyard_plan.toolkit.replaces) }}"
__rocm_packages_other_is_default: >-
  {{ __rocm_packages_before.default not in [none, __rocm_packages_prefix] + torchyard_plan.toolkit.replaces }}
__rocm_packages_is_default: >-
  {{ rocm_packages_make_default | bool or __rocm_packages_link_is_in_the_way
     or __rocm_packages_before.default in [__rocm_packages_prefix] + torchyard_plan.toolkit.replaces
     or not (__rocm_packages_others or __rocm_packages_other_is_default) }}
__rocm_packages_selection: >-
  {{ __rocm_packages_after.own_alternatives if __rocm_packages_is_default else __rocm_packages_before.alternatives }}
# TheRock unpacks into /opt/rocm, which must then be a directory and not a link into an older ROCm.
__rocm_packages_link_is_in_the_way: >-
  {{ __rocm_packages_prefix is match('/opt/rocm/') and __rocm_packages_before.link is not none and not __rocm_packages_before.present }}

# Last in order, so that the distribution's libraries of the same name keep their place.
__rocm_packages_library_file: /etc/ld.so.conf.d/zz-torchyard-rocm.conf
__rocm_packages_profile_file: /etc/profile.d/torchyard-rocm.sh

__rocm_packages_tree: "{{ torchyard_plan.site.work_dir }}/torchyard-rocm"
# Not the whole CMake folder: the package files in it find their prefix by counting directories upwards.
__rocm_packages_tree_links:
  bin: /usr/bin
  include/roctracer: /usr/include/roctracer
  lib/cmake/hip/FindHIP: /usr/lib/{{ torchyard_plan.machine }}-linux-gnu/cmake/hip/FindHIP
  lib/cmake/hip/FindHIP.cmake: /usr/lib/{{ torchyard_plan.machine }}-linux-gnu/cmake/hip/FindHIP.cmake
__rocm_packages_tree_env:
  ROCM_PATH: "{{ __rocm_packages_tree }}"
  ROCM_SOURCE_DIR: "{{ __rocm_packages_tree }}"
  HIP_PATH: /usr

# /run is emptied by a reboot.
__rocm_packages_reboot_marker: /run/torchyard-rocm-reboot-required
