#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/deck/deck.h"
#include "engine/import/deck/term.h"
#include "engine/import/imported.h"
#include "engine/model/model_edit.h"

namespace pivotry::deck {

/// Throws InputError with the errors of the log, and its own.
Imported buildModel(const Deck& deck, Log& log);

/// A marker of the model, as it starts, in SI.
struct Frame {
  ItemId item;
  Id part = 0;
  Pose X_WM;
};

struct Body {
  ItemId item;
  const Part* part = nullptr;
  Pose X_WB;  ///< In SI.
};

/// What applies the load of one element, for the functions that ask for that.
struct Carrier {
  /// Where the opposite load acts.
  enum class Reaction { None, OnMarker, AtI };

  /// A joint's item also gives the effort of its motion, along or about z of J.
  enum class Share { All, AlongAxis, AllButAlongAxis };

  ItemIds items;
  Id i = 0;
  Id j = 0;
  Reaction reaction = Reaction::OnMarker;
  Share share = Share::All;
  bool isAxisATurn = false;
};

/// The model under construction, and what each element of the deck has become in it.
class Builder {
 public:
  Builder(const Deck& source, Log& findings);

  /// Named as the element, with any suffix. A label that another has is followed by the key.
  ItemId add(std::string_view type, const Origin& origin, const Assignments& values,
             std::string_view suffix = {});

  /// The element for which the item of that name was made. Null if there is none.
  const Origin* originOf(const std::string& name) const;

  void addBody(const Body& body) { bodies_[body.part->origin.id] = body; }

  /// The id 0 gives a ground, and a frame at the world's origin.
  const Body& body(Id id);
  const Frame& marker(Id id);
  const std::map<Id, Body>& bodies() const { return bodies_; }
  const std::map<Id, Frame>& markers() const { return markers_; }

  void addMarker(const Marker& marker);

  /// A marker that is not the deck's, which is not drawn.
  Frame addHelper(const Origin& origin, std::string_view suffix, Id part, const Pose& X_WM);

  bool isOnGround(Id marker);

  /// True once for each marker that the deck declares as floating.
  bool isFirstMeasureOfFloating(Id marker) { return unmeasuredFloating_.erase(marker) > 0; }

  void addCarrier(const Origin& origin, const Carrier& carrier);

  /// Of the first element with this key. Null if there is none.
  Carrier* carrierOf(const std::string& key);

  /// Those that have this marker as I or as J.
  const std::vector<const Carrier*>& carriersAt(Id marker) { return carriersByMarker_[marker]; }

  Pose inSi(const Pose& pose) const { return {pose.position * deck.units.length, pose.rotation}; }

  /// For a time of the deck.
  double secondsAt(double time) const { return tidy((time - deck.run.start) * deck.units.time); }

  /// False, with a note, if the element is switched off for the whole run.
  bool isEverActive(const Origin& origin);

  /// Throws InputError if the element is switched on or off during the run.
  static void checkUnswitched(const Origin& origin);

  const Deck& deck;
  Log& log;
  ModelEdit edit;
  std::size_t translatedLetters = 0;  ///< Of all expressions so far.

 private:
  void reserveLabels();
  ItemId addFrame(const Origin& origin, std::string_view suffix, const Body& body, const Pose& X_WM,
                  bool isShown);

  Part world_;
  std::map<Id, Body> bodies_;
  std::map<Id, Frame> markers_;
  std::set<Id> unmeasuredFloating_;
  std::multimap<std::string, Carrier> carriersByKey_;
  std::map<Id, std::vector<const Carrier*>> carriersByMarker_;
  std::map<std::string, std::string> keysByLabel_;
  std::map<std::string, Origin> originsByName_;
};

/// 0 for what round-off has left of a length or an angle, in SI.
double withoutNoise(double number);

/// Without the round-off that turning and scaling leave in the last digits.
Vec3 tidy(const Vec3& vector);

/// Adds the position and the angles of a pose, under these keys.
void addPose(Assignments& values, const char* position, const char* rotation, const Pose& pose);

Scalar scalarOf(const Term& term);

// The topics, in the order in which they are built.
void buildParts(Builder& builder);
void buildSplines(Builder& builder);
void buildConstraints(Builder& builder);
void buildForces(Builder& builder);
void buildStartVelocities(Builder& builder);
void buildRequests(Builder& builder);
void buildLooks(Builder& builder);

}  // namespace pivotry::deck
