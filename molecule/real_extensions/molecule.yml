---
# The real torchaudio and torch-scatter, compiled against Debian's real torch. torchvision is the miniature.
platforms:
  - {name: builder, image: debian-13-tools, groups: [gpu_hosts]}
  - {name: node, image: debian-13-vision, groups: [gpu_hosts]}

ansible:
  playbooks:
    prepare: prepare.yml

provisioner:
  inventory:
    group_vars:
      gpu_hosts:
        torchyard_mirrors: "{{ lab_mirrors | combine({'https://github.com/pytorch/audio.git': lab_url + '/git/real/audio.git'}) }}"
        torchyard_builders: [builder]
        torchyard_backend: cpu
        torchyard_method: installed
        torchyard_blas_packages: []
        torchyard_build_packages: [libtorch-dev, pybind11-dev]
        unoptimised: {env: {CXX: /usr/local/bin/g++-O0}} # from prepare.yml
        torchyard_extensions:
          torchaudio: "{{ unoptimised }}"

scenario:
  test_sequence: [destroy, create, prepare, converge, verify, destroy]
