#include "ui/event_fence.h"

#include <QAbstractNativeEventFilter>
#include <QGuiApplication>
#include <cstdint>

#include <xcb/xcb.h>

namespace pivotry::test {
namespace {

// Qt reads events on a thread of its own, which may lag behind a round trip to the server. But
// events keep their order: once a message to ourselves is here, so is all that came before it.
class Fence : public QAbstractNativeEventFilter {
 public:
  Fence()
      : connection_(qGuiApp->nativeInterface<QNativeInterface::QX11Application>()->connection()),
        mailbox_(xcb_generate_id(connection_)) {
    const xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(connection_)).data->root;
    xcb_create_window(connection_, 0, mailbox_, root, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY,
                      XCB_COPY_FROM_PARENT, 0, nullptr);
    qGuiApp->installNativeEventFilter(this);
  }

  // A dialog that an event opens may call this again, before it returns.
  void pass() {
    const std::uint32_t number = ++sentCount_;
    xcb_client_message_event_t message{};
    message.response_type = XCB_CLIENT_MESSAGE;
    message.format = 32;
    message.window = mailbox_;
    xcb_send_event(connection_, 0, mailbox_, XCB_EVENT_MASK_NO_EVENT,
                   reinterpret_cast<const char*>(&message));
    xcb_flush(connection_);
    while (arrivedCount_ < number) {
      QCoreApplication::processEvents();
    }
  }

  bool nativeEventFilter(const QByteArray& /*type*/, void* event, qintptr* /*result*/) override {
    constexpr int sentByClient = 0x80;
    const auto& message = *static_cast<const xcb_client_message_event_t*>(event);
    const bool isOurs =
        message.response_type == (XCB_CLIENT_MESSAGE | sentByClient) && message.window == mailbox_;
    arrivedCount_ += isOurs ? 1 : 0;
    return isOurs;
  }

 private:
  xcb_connection_t* connection_;
  xcb_window_t mailbox_;
  std::uint32_t sentCount_ = 0;
  std::uint32_t arrivedCount_ = 0;
};

}  // namespace

void handleSentEvents() {
  static Fence fence;
  fence.pass();
  QGuiApplication::sync();  // For what those events have posted, and asked of the server.
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

}  // namespace pivotry::test
