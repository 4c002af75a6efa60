scoria_tests(scoria_sim)

# This one counts the calls that reach the allocator.
target_link_options(bodies_allocation_test PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
