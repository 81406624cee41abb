#include "model/petri/xml_tree.h"

#include "base/diagnostic.h"
#include "base/input_file.h"
#include "base/limits.h"
#include "base/ranges.h"

#include <QXmlStreamReader>

namespace dltl::core {
namespace {

XmlNode readElement(QXmlStreamReader& xml, std::size_t depth, const Job& job) {
    job.throwIfCancelled();
    XmlNode node{xml.name().toString().toStdString(), static_cast<std::size_t>(xml.lineNumber())};
    for (const QXmlStreamAttribute& each : xml.attributes())
        node.attributes[each.name().toString().toStdString()] =
            each.value().toString().toStdString();
    if (depth > limits::nesting)
        xml.raiseError(QString("it nests deeper than the limit of %1").arg(limits::nesting));
    while (!xml.hasError() && xml.readNext() != QXmlStreamReader::EndElement) {
        if (xml.isStartElement())
            node.children.push_back(readElement(xml, depth + 1, job));
        else if (xml.isCharacters())
            node.text += xml.text().toString().toStdString();
        else if (xml.isEntityReference())
            xml.raiseError("it has an entity that is not declared");
    }
    return node;
}

} // namespace

std::string XmlNode::attribute(const std::string& key) const {
    return attributes.contains(key) ? attributes.at(key) : "";
}

const XmlNode* XmlNode::child(std::string_view wanted) const {
    return findBy(children, &XmlNode::name, wanted);
}

XmlNode readXmlTree(const std::string& path, Job& job) {
    QXmlStreamReader xml(QByteArray::fromStdString(InputFile(path, job).readAll(limits::netBytes)));
    XmlNode root;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement)
            root = readElement(xml, 1, job);
        else if (!xml.entityDeclarations().isEmpty()) // Qt reads external ones as empty.
            xml.raiseError("it declares entities, which may stand for another file");
    }
    if (xml.hasError())
        throw Failure("this cannot be read as XML: " + xml.errorString().toStdString(),
                      Place{path, static_cast<std::size_t>(xml.lineNumber())});
    return root;
}

} // namespace dltl::core
