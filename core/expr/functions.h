// The built-in functions and methods that run natively.
#pragma once

#include "expr/context.h"

namespace dltl::core {

struct NativeFunction {
    std::string_view name;
    std::size_t fewestArguments;        ///< Not counting the receiver of a method.
    std::size_t mostArguments;          ///< A call outside this range is left to Python.
    Value (*call)(Arguments, Context&); ///< Takes the receiver first, and never an Error.
};

inline constexpr std::size_t anyNumber = static_cast<std::size_t>(-1);

const NativeFunction* findFunction(std::span<const NativeFunction> table, std::string_view name);

std::span<const NativeFunction> builtinFunctions();
/// The caller must check that the receiver is a string.
std::span<const NativeFunction> stringMethods();
/// These check their receiver themselves, and pass a string on to `stringMethods`.
std::span<const NativeFunction> containerMethods();

/// Whether Python has this built-in name, natively implemented or not.
bool isPythonBuiltin(std::string_view name);

/// Whether `function` is a method, and one that the receiver's type does not have.
bool lacksMethod(Value receiver, const NativeFunction& function);
Value noSuchMethod(Value receiver, std::string_view name, Context& context);

} // namespace dltl::core
