#pragma once

namespace dltl::core {

/// Makes the allocator keep freed memory for the next check, because a page fault on fresh memory
/// takes longer than the work done there. For a program to call at its start.
void keepFreedMemory();

} // namespace dltl::core
