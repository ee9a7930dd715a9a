---
__conda_env_directory: "{{ torchyard_plan.interpreter | dirname | dirname }}"
__conda_env_linker: "{{ __conda_env_directory }}/compiler_compat/ld"
__conda_env_libstdcxx: "{{ __conda_env_directory }}/lib/libstdc++.so.6"
__conda_env_system_libstdcxx:
  apt: /usr/lib/{{ torchyard_plan.machine }}-linux-gnu/libstdc++.so.6
  yum: /usr/lib64/libstdc++.so.6

# The distributions name their packages after the interpreter: python3, python3.11.
__conda_env_system_name: "{{ torchyard_plan.interpreter | basename }}"
__conda_env_system_packages:
  apt:
    run: ["{{ __conda_env_system_name }}", "{{ __conda_env_system_name }}-venv"]
    build: ["{{ __conda_env_system_name }}-dev"]
  yum:
    run: ["{{ __conda_env_system_name }}"]
    build: ["{{ __conda_env_system_name }}-devel"]

# root's builds run under a system account that may not exist yet; nobody has the same rights.
__conda_env_as_user: >-
  {{ ['runuser', '-u', 'nobody', '--']
     if torchyard_plan.builds and torchyard_plan.site.build_user != torchyard_plan.site.user
     else torchyard_plan.site.as_owner }}
