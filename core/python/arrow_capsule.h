// Arrow's PyCapsule interface, by which Python's libraries hand one another a table.
#pragma once

#include "python/handle.h"
#include "table/arrow/arrow_reader.h"

namespace dltl::core {

inline constexpr const char* arrowStreamCapsule = "arrow_array_stream";

/// From an object that has `__arrow_c_stream__`.
inline ArrowStreamPtr takeArrowStream(const py::handle& frame) {
    const py::object capsule = frame.attr("__arrow_c_stream__")();
    auto* stream =
        static_cast<ArrowStream*>(PyCapsule_GetPointer(capsule.ptr(), arrowStreamCapsule));
    if (stream == nullptr)
        throw py::error_already_set();
    if (stream->release == nullptr)
        throw py::value_error("this stream has been read already");
    return std::make_shared<ArrowOwner<ArrowStream>>(*stream);
}

inline py::capsule capsuleOf(ArrowStream stream) {
    return py::capsule{static_cast<ArrowStream*>(new ArrowOwner<ArrowStream>(stream)),
                       arrowStreamCapsule, [](PyObject* capsule) {
                           delete static_cast<ArrowOwner<ArrowStream>*>(static_cast<ArrowStream*>(
                               PyCapsule_GetPointer(capsule, arrowStreamCapsule)));
                       }};
}

} // namespace dltl::core
