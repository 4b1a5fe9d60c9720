#include "render/gl/overlay.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include <backends/imgui_impl_opengl3.h>
#include <fmt/core.h>
#include <imgui.h>

#include "render/embedded_file.h"

namespace pivotry {
namespace {

constexpr float largestTextHeight = 240;
constexpr ImU32 accent = IM_COL32(37, 99, 214, 255);

struct Inks {
  ImU32 text;
  ImU32 faint;
  ImU32 paper;
  ImU32 outline;
  ImU32 button;
  ImU32 pressedButton;
};

constexpr Inks lightInks{IM_COL32(33, 41, 56, 255),    IM_COL32(104, 115, 134, 255),
                         IM_COL32(255, 255, 255, 225), IM_COL32(200, 208, 220, 255),
                         IM_COL32(231, 235, 242, 255), IM_COL32(212, 219, 231, 255)};
constexpr Inks darkInks{IM_COL32(226, 231, 240, 255), IM_COL32(160, 170, 188, 255),
                        IM_COL32(34, 39, 49, 230),    IM_COL32(70, 78, 94, 255),
                        IM_COL32(56, 63, 78, 255),    IM_COL32(74, 83, 102, 255)};

const Inks& inksOf(const View& view) {
  return view.emphasis.isDark ? darkInks : lightInks;
}

void setStyle(float em, const Inks& inks) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = 0.55F * em;
  style.FrameRounding = 0.35F * em;
  style.WindowPadding = {0.75F * em, 0.65F * em};
  style.FramePadding = {0.55F * em, 0.22F * em};
  style.ItemSpacing = {0.3F * em, 0.4F * em};
  style.Colors[ImGuiCol_WindowBg] = ImColor(inks.paper);
  style.Colors[ImGuiCol_Border] = ImColor(inks.outline);
  style.Colors[ImGuiCol_Text] = ImColor(inks.text);
  style.Colors[ImGuiCol_TextDisabled] = ImColor(inks.faint);
}

bool toggleButton(const char* label, bool isOn, const Inks& inks) {
  const ImU32 pressed = isOn ? IM_COL32(28, 82, 184, 255) : inks.pressedButton;
  ImGui::PushStyleColor(ImGuiCol_Button, isOn ? accent : inks.button);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, pressed);
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, pressed);
  ImGui::PushStyleColor(ImGuiCol_Text, isOn ? IM_COL32_WHITE : inks.text);
  const bool isClicked = ImGui::Button(label);
  ImGui::PopStyleColor(4);
  return isClicked;
}

std::string describeInstant(const Snapshot& snapshot) {
  if (snapshot.shownMode) {
    return fmt::format("Mode {}", *snapshot.shownMode + 1);
  }
  if (snapshot.isStatic) {
    return fmt::format("Load factor {:.3g}", snapshot.readout.kinematics.loadFactor);
  }
  const bool isBetweenMilliseconds =
      snapshot.status != RunStatus::Running && std::abs(std::remainder(snapshot.time, 1e-3)) > 1e-5;
  const bool isFine = snapshot.system->settings.solver.realtimeFactor < 0.01 ||
                      (snapshot.isReplay && isBetweenMilliseconds);
  return fmt::format("t = {:.{}f} s", snapshot.time, isFine ? 5 : 3);
}

std::string describePace(const Snapshot& snapshot, double framesPerSecond) {
  if (snapshot.shownMode) {
    const Mode& mode = snapshot.modes->list.at(*snapshot.shownMode);
    return mode.frequency == 0 ? nameOf(mode.kind)
                               : fmt::format("{:.4g} Hz · {:.3g}% damping", mode.frequency,
                                             100 * mode.dampingRatio + 0.0);
  }
  if (snapshot.isReplay) {
    return "Replay";
  }
  switch (snapshot.status) {
    case RunStatus::Paused: return "Paused";
    case RunStatus::Finished: return snapshot.isStatic ? "In equilibrium" : "Finished";
    case RunStatus::Failed: return "Stopped by an error";
    case RunStatus::Running: break;
  }
  const double factor = snapshot.realTimeFactor;
  if (factor == 0) {
    return snapshot.isStatic ? "Solving" : "Running";
  }
  return fmt::format("{:.{}f}× real time · {:.0f} fps", factor,
                     factor < 10 ? (factor < 0.02 ? 3 : 2) : 0, framesPerSecond);
}

void paintPanel(const Snapshot& snapshot, const View& view, double framesPerSecond, float em,
                Frame& frame) {
  struct Toggle {
    const char* label;
    const char* setting;
    bool value;
    bool isInverted;
  };
  const LoadDrawing& loads = view.settings.loads;
  const ForceDrawing& forces = view.settings.forces;
  const std::array<Toggle, 4> ofLoads = {
      {{"Arrows", "loads.show", loads.show, false},
       {"Solid", "loads.drawSimplified", loads.drawSimplified, true},
       {"To scale", "loads.fixedLoadSize", loads.fixedLoadSize, true},
       {"Numbers", "loads.showNumbers", loads.showNumbers, false}}};
  const std::array<Toggle, 4> ofForces = {
      {{"Loads", "loads.show", loads.show, false},
       {"Velocities", "forces.velocities", forces.showVelocities, false},
       {"Labels", "forces.labels", forces.showLabels, false},
       {"Key", "forces.key", forces.showKey, false}}};
  const std::array<Toggle, 4>& toggles = forces.showsForces() ? ofForces : ofLoads;
  // A fixed size, because an automatic one would be right only from the second frame on.
  const ImGuiStyle& style = ImGui::GetStyle();
  float width = 2 * style.WindowPadding.x - style.ItemSpacing.x;
  for (const Toggle& toggle : toggles) {
    width += ImGui::CalcTextSize(toggle.label).x + 2 * style.FramePadding.x + style.ItemSpacing.x;
  }
  const float height =
      2 * (style.WindowPadding.y + em + style.FramePadding.y) + style.ItemSpacing.y;
  const float margin = std::round(0.8F * em);
  frame.overlay = {margin, margin, margin + width, margin + height};
  ImGui::SetNextWindowPos({margin, margin});
  ImGui::SetNextWindowSize({width, height});
  ImGui::Begin("overlay", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);

  ImGui::TextUnformatted(describeInstant(snapshot).c_str());
  const std::string pace = describePace(snapshot, framesPerSecond);
  ImGui::SameLine(width - style.WindowPadding.x - ImGui::CalcTextSize(pace.c_str()).x);
  ImGui::TextDisabled("%s", pace.c_str());
  for (const Toggle& toggle : toggles) {
    if (toggleButton(toggle.label, toggle.value != toggle.isInverted, inksOf(view))) {
      frame.requests.push_back({toggle.setting, !toggle.value});
    }
    ImGui::SameLine();
  }
  ImGui::End();
}

}  // namespace

Overlay::Overlay() {
  assert(ImGui::GetCurrentContext() == nullptr);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
    ImGui::DestroyContext();
    throw RenderError("The overlay cannot load OpenGL. On Debian, install libgl1.");
  }
  ImGui_ImplOpenGL3_NewFrame();
}

Overlay::~Overlay() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Overlay::setTextHeight(float pixels) {
  if (pixels == textHeight_) {
    return;
  }
  textHeight_ = pixels;
  const std::string_view font = embeddedFile("Inter-Medium.otf");
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  atlas.AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()), pixels,
                             &config);
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Overlay::paint(const Snapshot& snapshot, const View& view, const OverlayInput& input,
                    Frame& frame) {
  const float em = std::min(std::round(static_cast<float>(view.settings.textSize * view.scale)),
                            largestTextHeight);
  setTextHeight(em);
  setStyle(em, inksOf(view));
  const PointerState& pointer = input.pointer;
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(view.width), static_cast<float>(view.height)};
  io.MousePos = {pointer.x, pointer.y};
  io.MouseDown[0] = pointer.isPressed;

  ImGui::NewFrame();
  paintPanel(snapshot, view, input.framesPerSecond, em, frame);
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace pivotry
