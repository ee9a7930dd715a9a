set(CUDA_HOME /usr/local/cuda)
if(DEFINED ENV{CUDA_HOME})
  set(CUDA_HOME "$ENV{CUDA_HOME}")
endif()

if(NOT EXISTS "${CUDA_HOME}/bin/nvcc")
  if(TORCH_SERIES VERSION_GREATER_EQUAL 2.14 AND DEFINED ENV{USE_CUDA})
    message(FATAL_ERROR "USE_CUDA is set, but CUDA was not found in ${CUDA_HOME}.")
  endif()
  message(WARNING "Not compiling with CUDA. Suppress this warning with -DUSE_CUDA=OFF.")
  set(USE_CUDA OFF)
  return()
endif()

if(DEFINED ENV{CUDAHOSTCXX})
  set(host_compiler "-ccbin=$ENV{CUDAHOSTCXX}")
endif()
add_device_library(cuda
  TOOLKIT "${CUDA_HOME}"
  COMPILER "${CUDA_HOME}/bin/nvcc"
  SOURCE aten/cuda/scale.cu
  LAUNCHER ${CMAKE_CUDA_COMPILER_LAUNCHER}
  FLAGS ${host_compiler} -Xcompiler=-fPIC ${CUDA_TARGET_FLAGS})
