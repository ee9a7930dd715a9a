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
        description: Install the system's Docker, or on EL8 and EL9 Podman under that name, if there is none.
        type: bool
        default: false
      gpu_container_image_gb:
        description: The free disk that the engine must have before a pull.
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
        description: Serve JupyterLab on this port of the host's loopback, with a token. 0 serves none.
        type: int
        default: 0
      gpu_container_options:
        description: More arguments for C(docker run).
        type: list
        elements: str
        default: []
