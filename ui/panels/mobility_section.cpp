#include "ui/panels/mobility_section.h"

#include <QBoxLayout>
#include <QLabel>

#include "engine/core/text.h"
#include "engine/editing/islands.h"
#include "engine/solve/diagnosis.h"
#include "ui/forms/parameter_form.h"
#include "ui/plain_text.h"
#include "ui/theme.h"
#include "ui/viewport/viewport.h"
#include "ui/viewport/wiggle.h"

namespace pivotry {
namespace {

constexpr int mostEntriesListed = 8;

// None is near the amber of joints or the violet of the selection.
Color groupColor(int group) {
  constexpr std::array<Color, 5> colors = {{{0.9F, 0.16F, 0.42F, 1},
                                            {0, 0.72F, 0.85F, 1},
                                            {0.36F, 0.8F, 0.1F, 1},
                                            {0.16F, 0.3F, 0.95F, 1},
                                            {0.55F, 0.33F, 0.16F, 1}}};
  return colors.at(group % colors.size());
}

QString paragraph(const QString& html, const QColor& color = themeColor(Ink::Text)) {
  return "<p style='margin: 3px 0; color: " + color.name() + "'>" + html + "</p>";
}

QString link(const QString& target, const QString& html, const QColor& color) {
  return QString("<a href='%1' style='color: %2; text-decoration: none'>%3</a>")
      .arg(target, color.name(), html);
}

QString andMore(std::ptrdiff_t count) {
  return count > 0 ? paragraph(QObject::tr("And %1 more.").arg(count)) : QString();
}

// The wiggle keeps beams rigid. Their modes show how they bend.
bool canBeWiggled(const FreeMotion& motion) {
  return !motion.motion.starts_with("bends");
}

QLabel* richLabel(const char* name) {
  QLabel* label = plainLabel("", "text");
  label->setObjectName(name);
  label->setTextFormat(Qt::RichText);
  label->setTextInteractionFlags(Qt::LinksAccessibleByMouse);
  return label;
}

}  // namespace

MobilitySection::MobilitySection(Document& document, Viewport& viewport)
    : document_(document),
      viewport_(viewport),
      wiggle_(new Wiggle(document, viewport, this)),
      freeMotions_(richLabel("freeMotions")),
      redundancies_(richLabel("redundancies")),
      looseBodies_(richLabel("looseBodies")),
      refresher_(*this, [this] { refresh(); }) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  for (const auto& [heading, label] : {std::pair(tr("Free motions"), freeMotions_),
                                       {tr("Redundant constraints"), redundancies_},
                                       {tr("Loose bodies"), looseBodies_}}) {
    column->addWidget(plainLabel(heading, "heading"));
    column->addWidget(label);
    connect(label, &QLabel::linkActivated, this, &MobilitySection::followLink);
  }
  connect(wiggle_, &Wiggle::motionChanged, this, [this](int motion) {
    shownMotion_ = motion;
    listFreeMotions();
  });
  connect(&document, &Document::snapshotChanged, this, [this] {
    if (diagnosis_ != document_.snapshot()->diagnosis) {
      diagnosis_ = document_.snapshot()->diagnosis;
      refresher_.request();
    }
  });
  refresher_.request();
}

void MobilitySection::showFreeMotions() {
  const auto count = diagnosis_ ? std::ranges::count_if(diagnosis_->freeMotions, canBeWiggled) : 0;
  wiggle_->start(0, std::min(static_cast<int>(count), mostEntriesListed));
}

void MobilitySection::setInSight(bool isInSight) {
  isTinting_ = isInSight;
  tintGroups();
}

void MobilitySection::refresh() {
  if (!diagnosis_) {
    for (QLabel* label : {freeMotions_, redundancies_, looseBodies_}) {
      label->setText(tr("Unknown until the model assembles."));
    }
  } else {
    listFreeMotions();
    listRedundancies();
    listLooseBodies();
  }
  tintGroups();
}

void MobilitySection::listFreeMotions() {
  if (!diagnosis_) {
    return;
  }
  const std::vector<FreeMotion>& motions = diagnosis_->freeMotions;
  const int count = std::min(static_cast<int>(motions.size()), mostEntriesListed);
  QString text = count == 0 ? tr("None: the joints hold every body.") : QString();
  for (int index = 0; index < count; ++index) {
    const QString target = QString("motion %1").arg(index);
    const QString words = toQt(describe(motions[index])).toHtmlEscaped() + ".";
    if (!canBeWiggled(motions[index])) {
      text += paragraph(words);
      continue;
    }
    text +=
        paragraph(link(target, "▶ ", themeColor(Ink::Accent)) +
                  link(target, words, themeColor(index == shownMotion_ ? Ink::Accent : Ink::Text)));
  }
  freeMotions_->setText(text +
                        andMore(countUnlistedMotions(*diagnosis_) + std::ssize(motions) - count));
}

void MobilitySection::listRedundancies() {
  const std::vector<RedundantGroup>& groups = diagnosis_->redundantGroups;
  if (groups.empty()) {
    redundancies_->setText(tr("None: every reaction is determinate."));
    return;
  }
  QString text;
  for (int index = 0; index < std::min<int>(static_cast<int>(groups.size()), mostEntriesListed);
       ++index) {
    const Color color = groupColor(index);
    const QString target = QString("group %1").arg(index);
    text += paragraph(
        link(target, "■ ", QColor::fromRgbF(color.red, color.green, color.blue)) +
        link(target, toQt(describe(groups[index])).toHtmlEscaped() + ".", themeColor(Ink::Text)));
  }
  redundancies_->setText(text + andMore(std::ssize(groups) - mostEntriesListed) +
                         paragraph(tr("They do not change the motion. The reactions that they "
                                      "leave indeterminate are marked with a star."),
                                   themeColor(Ink::Faint)));
}

void MobilitySection::listLooseBodies() {
  const System& system = *document_.snapshot()->system;
  std::vector<std::string> names;
  for (const ItemId body : findLooseBodies(system)) {
    names.push_back(system.nameOf(body));
  }
  looseBodies_->setText(names.empty() ? tr("None: joints or springs tie every body to the ground.")
                                      : link("loose",
                                             tr("Nothing ties %1 to the ground.")
                                                 .arg(toQt(listNames(names, "or")).toHtmlEscaped()),
                                             themeColor(Ink::Caution)));
}

void MobilitySection::followLink(const QString& link) {
  const int index = link.section(' ', 1).toInt();
  if (link.startsWith("motion")) {
    wiggle_->start(index, 1);
  } else if (link == "loose") {
    document_.selectAll(findLooseBodies(document_.system()));
  } else {
    std::vector<ItemId> joints;
    for (const std::string& name : diagnosis_->redundantGroups.at(index).joints) {
      if (const Item* joint = document_.model().find(name)) {
        joints.push_back(joint->id);
      }
    }
    document_.selectAll(std::move(joints));
  }
}

void MobilitySection::tintGroups() {
  std::vector<Tint> tints;
  for (int group = 0; isTinting_ && diagnosis_ && group < std::ssize(diagnosis_->redundantGroups);
       ++group) {
    for (const std::string& name : diagnosis_->redundantGroups[group].joints) {
      if (const Item* joint = document_.model().find(name)) {
        tints.push_back({joint->id, groupColor(group)});
      }
    }
  }
  viewport_.showTints(std::move(tints));
}

}  // namespace pivotry
