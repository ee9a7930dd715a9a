if(NOT __NCCL_INCLUDED)
  set(__NCCL_INCLUDED TRUE)

  if(NOT DEFINED USE_NCCL OR USE_NCCL)
    # In capitals, so that CMake consults RCCL_DIR and not the rccl_DIR that LoadHIP.cmake has set.
    find_package(RCCL REQUIRED)
  endif()
endif()
