#include "engine/io/xml.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/file_text.h"
#include "engine/io/findings.h"

namespace pivotry {
namespace {

// What <?xml encoding="..."?> names, unless that is Unicode, which the bytes show by themselves.
std::string legacyEncodingOf(std::string_view bytes) {
  const std::string_view declaration = bytes.substr(0, bytes.substr(0, 200).find("?>") + 2);
  pugi::xml_document document;
  document.load_buffer(declaration.data(), declaration.size(),
                       pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
  const std::string name = document.child("xml").attribute("encoding").value();
  const std::string lower = toLower(name);
  const bool isLegacy = !name.empty() && !lower.starts_with("utf") && !lower.ends_with("ascii");
  return isLegacy ? decodeText(name) : "WINDOWS-1252";
}

const char* causeOf(pugi::xml_parse_status status) {
  switch (status) {
    case pugi::status_end_element_mismatch:
      return "a closing tag does not match the element that is open. Close each element, with "
             "</name> or with />.";
    case pugi::status_bad_attribute:
      return "an attribute is not written as name=\"value\". Check its quotes, and those before "
             "it.";
    case pugi::status_bad_start_element:
      return "an opening tag is malformed. Check its quotes, and that it ends with > or />.";
    case pugi::status_bad_end_element: return "a closing tag is not written as </name>.";
    case pugi::status_bad_comment: return "a comment is not written as <!-- text -->.";
    case pugi::status_bad_cdata: return "a CDATA section does not end with ]]>.";
    case pugi::status_bad_doctype: return "the DOCTYPE is malformed. Mend it, or remove it.";
    case pugi::status_bad_pi: return "a declaration is not written as <?name ... ?>.";
    case pugi::status_out_of_memory: return "there is not enough memory to read the file.";
    default: return "a '<' begins no tag. In text, write it as &lt;.";
  }
}

// Of "&name;" at the start of `text`. It is empty for a numbered character, and for a bare '&'.
std::string_view entityNameAt(std::string_view text) {
  const auto isOfName = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80U ||
           std::string_view("_-.:").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  const auto* const end = std::find_if_not(text.begin() + 1, text.end(), isOfName);
  return end != text.end() && *end == ';' ? std::string_view(text.begin() + 1, end)
                                          : std::string_view();
}

// Whether `text` begins with "&#N;" for an N that is no character. The parser would encode any.
bool beginsWithFalseCharacter(std::string_view text) {
  if (!text.starts_with("&#")) {
    return false;
  }
  const bool isHex = text.starts_with("&#x");
  text.remove_prefix(isHex ? 3 : 2);
  std::uint32_t code = 0;  // It stays so if the number is too large.
  const char* end = std::from_chars(text.begin(), text.end(), code, isHex ? 16 : 10).ptr;
  const bool isCharacter = code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return end != text.end() && *end == ';' && !isCharacter;
}

// In document order, without recursion. Null after the last.
pugi::xml_node nextNode(pugi::xml_node node, int& depth) {
  if (!node.first_child().empty()) {
    ++depth;
    return node.first_child();
  }
  for (; !node.empty() && node.next_sibling().empty(); node = node.parent()) {
    --depth;
  }
  return node.next_sibling();
}

}  // namespace

XmlDocument::XmlDocument(std::string_view bytes) {
  if (bytes.size() > largestXmlFile) {
    throw InputError(
        fmt::format("the file is larger than the limit of {} MB.", largestXmlFile >> 20U));
  }
  const std::string text = decodeText(bytes, legacyEncodingOf(bytes));
  if (std::ranges::count(text, '<') > mostXmlTags) {
    throw InputError(fmt::format("the file has more than the limit of {} tags.", mostXmlTags));
  }
  for (std::size_t end = text.find('\n'); end != std::string::npos;
       end = text.find('\n', end + 1)) {
    lineEnds_.push_back(static_cast<std::uint32_t>(end));
  }
  buffer_ = text + '\n';  // The parser overwrites the last byte.
  const pugi::xml_parse_result result = document_.load_buffer_inplace(
      buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status != pugi::status_ok) {
    refuse(result, text);
  }
  checkNodes(text);
}

int XmlDocument::lineOf(pugi::xml_node node) const {
  const std::ptrdiff_t offset = node.offset_debug();
  return offset < 0 ? 0 : lineAt(offset);
}

int XmlDocument::lineOf(pugi::xml_attribute attribute) const {
  return attribute.empty() ? 0 : lineAt(offsetOf(attribute.name()));
}

int XmlDocument::lineAt(std::size_t offset) const {
  return 1 + static_cast<int>(std::ranges::lower_bound(lineEnds_, offset) - lineEnds_.begin());
}

std::size_t XmlDocument::offsetOf(const char* parsed) const {
  return parsed - buffer_.data();
}

void XmlDocument::refuse(const pugi::xml_parse_result& result, std::string_view text) const {
  if (trim(text).empty()) {
    throw InputError("the file is empty. Check that it was saved or copied whole.");
  }
  if (result.status == pugi::status_no_document_element) {
    failAt(1, "",
           fmt::format("the file is not XML: it begins with {}, and has no element.",
                       quote(trim(text).substr(0, trim(text).find('\n')))));
  }
  const std::size_t last = text.find_last_not_of(" \t\n");
  if (static_cast<std::size_t>(result.offset) > last) {
    failAt(lineAt(last), "",
           "the file ends inside an element, a comment or a quoted value. Check that it is whole, "
           "and that each of those is closed.");
  }
  const int line = lineAt(result.offset);
  const std::string_view rest = text.substr(line > 1 ? lineEnds_[line - 2] + 1 : 0);
  failAt(line, "",
         fmt::format("the XML is malformed at {}: {}", quote(trim(rest.substr(0, rest.find('\n')))),
                     causeOf(result.status)));
}

void XmlDocument::checkNodes(std::string_view text) const {
  int depth = 1;
  for (pugi::xml_node node = document_.first_child(); !node.empty(); node = nextNode(node, depth)) {
    if (node.type() == pugi::node_pcdata) {
      checkEntities(node.value(), '<', text);
    }
    if (node.type() != pugi::node_element) {
      continue;
    }
    if (depth > deepestXmlNesting) {
      failAt(lineOf(node), "",
             fmt::format("elements are nested deeper than the limit of {}.", deepestXmlNesting));
    }
    if (depth == 1 && node != root()) {
      failAt(lineOf(node), "",
             fmt::format("the element {} lies outside the root element, {}, but XML has only one "
                         "root. Move it inside, or remove it.",
                         quote(node.name()), quote(root().name())));
    }
    checkAttributes(node, text);
  }
}

void XmlDocument::checkAttributes(pugi::xml_node element, std::string_view text) const {
  std::vector<std::string_view> names;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    names.emplace_back(attribute.name());
    if (*attribute.value() != '\0') {
      checkEntities(attribute.value(), text[offsetOf(attribute.value()) - 1], text);
    }
  }
  std::ranges::stable_sort(names);
  if (const auto first = std::ranges::adjacent_find(names); first != names.end()) {
    failAt(lineAt(offsetOf(std::next(first)->data())), "",
           fmt::format("the element {} has the attribute {} twice. Remove one.",
                       quote(element.name()), quote(*first)));
  }
}

// The parser leaves an unknown entity as text, where it looks like one that was escaped. So this
// reads the value as it was written.
void XmlDocument::checkEntities(const char* parsed, char terminator, std::string_view text) const {
  constexpr std::array<std::string_view, 5> known = {"amp", "apos", "gt", "lt", "quot"};
  const std::size_t start = offsetOf(parsed);
  const std::string_view written = text.substr(start, text.find(terminator, start) - start);
  for (std::size_t at = written.find('&'); at != std::string_view::npos;
       at = written.find('&', at + 1)) {
    if (beginsWithFalseCharacter(written.substr(at))) {
      failAt(lineAt(start + at), "",
             fmt::format("{} is the number of no character. Write the character itself.",
                         quote(written.substr(at, written.find(';', at) + 1 - at))));
    }
    const std::string_view name = entityNameAt(written.substr(at));
    if (!name.empty() && std::ranges::count(known, name) == 0) {
      failAt(lineAt(start + at), "",
             fmt::format("the entity {} is not expanded, since entities can name other files. "
                         "Write its text in its place.",
                         quote(fmt::format("&{};", name))));
    }
  }
}

}  // namespace pivotry
