---
__toolchain_directory: "{{ torchyard_plan.site.work_dir }}/toolchain"
__toolchain_record: "{{ __toolchain_directory }}/added.json"
__toolchain_major: "{{ torchyard_plan.compiler.major }}"
# Later files override earlier ones.
__toolchain_os_files:
  - "{{ torchyard_plan.os.family }}.yml"
  - "{{ 'el-' ~ torchyard_plan.os.major if torchyard_plan.os.family == 'yum' else torchyard_plan.os.release }}.yml"

__toolchain_compiler: "{{ __toolchain_compilers[torchyard_plan.compiler.family] }}"
__toolchain_packages: "{{ __toolchain_compiler.packages + __toolchain_base_packages + (__toolchain_for_builders if torchyard_plan.builds else []) }}"
__toolchain_for_builders: >-
  {{ __toolchain_git_packages + __toolchain_codec_packages
     + (__toolchain_blas_packages if torchyard_plan.build.blas_packages == 'auto' else torchyard_plan.build.blas_packages)
     + (['mold'] if __toolchain_has_mold and torchyard_plan.method != 'installed' else [])
     + (__toolchain_caffe2_packages if torchyard_plan.build.caffe2 else [])
     + torchyard_plan.build.packages }}
__toolchain_mold_since: {debian: 12, ubuntu: 24}
__toolchain_has_mold: "{{ torchyard_plan.os.major >= __toolchain_mold_since.get(torchyard_plan.os.name, 999) }}"

__toolchain_used_at_run_time: "{{ torchyard_plan.checks | intersect(['compile', 'libtorch']) | length > 0 }}"
# Shared libraries and the interpreter stay even if nobody says that a release uses them.
__toolchain_run_time_pattern: >-
  ^(?!.*-dev(el)?$)(ca-certificates$|python3$|(lib)?(openblas|blas|lapack|atlas|gomp|omp|jpeg|png|webp|numa|stdc|opencv|lmdb|leveldb))

# The links lie in /usr/local/bin, so that no file of a package is replaced.
__toolchain_alternative: torchyard-cc
__toolchain_default_directory: /usr/local/bin
__toolchain_command_names:
  gcc: {cc: gcc, cxx: g++}
  clang: {cc: clang, cxx: clang++}
__toolchain_commands: "{{ __toolchain_command_names[torchyard_plan.compiler.family] }}"

__toolchain_added: "{{ (__toolchain_record_text.content | b64decode | from_json).packages if __toolchain_record_file.stat.exists else [] }}"
__toolchain_wraps_git: "{{ __toolchain_git_collection ~ '/root/usr/bin/git' in __toolchain_found.programs and __toolchain_git_collection != '' }}"
