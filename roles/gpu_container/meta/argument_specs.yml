---
argument_specs:
  main:
    short_description: Keep a container with the host's GPUs, and verify inside it
    description:
      - For the collection's playbooks, which plan first.
    options:
      gpu_container_name:
        description: The container's name.
        type: str
        default: torchyard
      gpu_container_data:
        description: The directory on the host that is C(/data) in the container. It is created for the user if need be.
        type: str
        default: ~/data
      gpu_container_install_engine:
        description: Install the system's Docker if the host has none. On EL8 and EL9 this installs Podman, with a C(docker) command.
        type: bool
        default: false
      gpu_container_image_gb:
        description: The free disk space, in GB, that the container engine must have before it pulls the image.
        type: float
        default: 30
      gpu_container_shm_size:
        description: The size of C(/dev/shm), which data loaders need.
        type: str
        default: 8g
      gpu_container_host_network:
        description: Share the host's network.
        type: bool
        default: false
      gpu_container_jupyter_port:
        description: The port on the host's loopback address where JupyterLab is served, protected by a token. With 0, it is not started.
        type: int
        default: 0
      gpu_container_options:
        description: More arguments for C(docker run).
        type: list
        elements: str
        default: []
