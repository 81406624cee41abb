// A small XML file as a tree, without namespaces.
#pragma once

#include "base/job.h"

#include <map>
#include <string>
#include <vector>

namespace dltl::core {

struct XmlNode {
    std::string name;
    std::size_t line = 0;
    std::map<std::string, std::string> attributes;
    std::string text;
    std::vector<XmlNode> children;

    /// The attribute's value; empty if the element lacks it.
    std::string attribute(const std::string& key) const;
    /// The first child of that name, or null.
    const XmlNode* child(std::string_view wanted) const;
};

/// The root. Throws Cancelled, or a Failure. It opens no other file.
XmlNode readXmlTree(const std::string& path, Job& job);

} // namespace dltl::core
