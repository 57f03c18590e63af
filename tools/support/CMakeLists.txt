file(GLOB sources CONFIGURE_DEPENDS *.cpp ${OVERTHROW_PLATFORM}/*.cpp)
add_library(overthrow_support STATIC ${sources})
target_include_directories(overthrow_support PUBLIC ..)
target_link_libraries(overthrow_support PUBLIC fmt::fmt Threads::Threads)
