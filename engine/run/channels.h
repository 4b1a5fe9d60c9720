#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

// The two ways in which threads talk. Every member may be called from any thread, and no lock is
// held for longer than it takes to move a pointer or ring a listener.

namespace pivotry {

/// Ordered and lossless. The sender never waits.
template <class Message>
class Queue {
 public:
  void push(Message message) {
    {
      const std::lock_guard lock(mutex_);
      messages_.push_back(std::move(message));
    }
    arrived_.notify_one();
  }

  std::vector<Message> takeAll() {
    const std::lock_guard lock(mutex_);
    return std::exchange(messages_, {});
  }

  bool isEmpty() {
    const std::lock_guard lock(mutex_);
    return messages_.empty();
  }

  /// Waits for at least one message.
  std::vector<Message> waitAndTakeAll() {
    std::unique_lock lock(mutex_);
    arrived_.wait(lock, [this] { return !messages_.empty(); });
    return std::exchange(messages_, {});
  }

  /// Waits for a message, but not past `deadline`.
  std::vector<Message> waitAndTakeAll(std::chrono::steady_clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    arrived_.wait_until(lock, deadline, [this] { return !messages_.empty(); });
    return std::exchange(messages_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::vector<Message> messages_;
};

/// Keeps a listener subscribed. Once it is destroyed, the listener is not running and never will.
using Subscription = std::shared_ptr<void>;

/// Newest wins. A slow reader misses values, and holds up nobody.
template <class Value>
class Latest {
 public:
  using Pointer = std::shared_ptr<const Value>;

  void publish(Pointer value) {
    {
      const std::lock_guard lock(valueMutex_);
      value_.swap(value);  // The old one is freed outside the lock.
    }
    const std::lock_guard lock(listenerMutex_);
    for (const std::function<void()>& listener : listeners_) {
      listener();
    }
  }

  /// Null until the first is published.
  Pointer get() const {
    const std::lock_guard lock(valueMutex_);
    return value_;
  }

  /// `listener` runs on the publisher's thread, so it should only wake another.
  /// The subscription must not outlive the channel.
  [[nodiscard]] Subscription subscribe(std::function<void()> listener) const {
    const std::lock_guard lock(listenerMutex_);
    const auto place = listeners_.insert(listeners_.end(), std::move(listener));
    return {&*place, [this, place](void*) {
              const std::lock_guard unsubscribing(listenerMutex_);
              listeners_.erase(place);
            }};
  }

 private:
  mutable std::mutex valueMutex_;
  Pointer value_;
  mutable std::mutex listenerMutex_;
  mutable std::list<std::function<void()>> listeners_;
};

}  // namespace pivotry
