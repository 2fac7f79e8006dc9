#pragma once

#include <cstdint>
#include <list>
#include <unordered_map>

namespace poolsim {

// Items by hash, in the order of their last use.
template <class Item>
class RecentMap {
 public:
  std::size_t size() const { return places_.size(); }
  const Item& oldest() const { return items_.front().second; }

  Item* find(std::uint64_t key) {  // and counts as its use
    const auto found = places_.find(key);
    if (found == places_.end()) return nullptr;
    items_.splice(items_.end(), items_, found->second);
    return &found->second->second;
  }

  Item& operator[](std::uint64_t key) {
    if (Item* item = find(key)) return *item;
    return (places_[key] = items_.emplace(items_.end(), key, Item()))->second;
  }

  void drop_oldest() {
    places_.erase(items_.front().first);
    items_.pop_front();
  }

  template <class Predicate>
  void drop_if(Predicate is_unwanted) {
    items_.remove_if(
        [&](const auto& item) { return is_unwanted(item.second) && places_.erase(item.first) > 0; });
  }

 private:
  using Items = std::list<std::pair<std::uint64_t, Item>>;

  Items items_;
  std::unordered_map<std::uint64_t, typename Items::iterator> places_;
};

}  // namespace poolsim
