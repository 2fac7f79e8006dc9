#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/html/axis.hpp"

// What a page says, free of markup: the templates in assets/ supply that, and escape all of this.
namespace poolsim::html {

enum class Tone { none, note, good, doubt, bad };  // in rising order of alarm

struct Datatable {
  struct Field {
    Field(std::string words, Tone badge = Tone::none) : text(std::move(words)), tone(badge) {}
    Field(const char* words) : text(words) {}
    Field(std::string words, double share) : text(std::move(words)), bar(share) {}

    std::string text;
    Tone tone = Tone::none;
    std::optional<double> bar;  // from 0 to 1
  };
  using Row = std::vector<Field>;

  std::string caption;
  std::string kinds;  // a letter for each column: l for a name, r for a figure, p for prose
  std::vector<std::string> columns;
  std::vector<Row> rows;  // a table without any is left out
  std::string note;

  void drop_empty_columns();  // those that hold only dashes
};

// Any two differ in lightness or in pattern, and so in grey too.
namespace paint {
inline constexpr const char *dark = "#1f4e79", *medium = "#6f9fce", *pale = "#c3d7ec", *white = "#ffffff",
                            *dotted = "url(#dotted)", *hatched = "url(#hatched)", *crossed = "url(#crossed)",
                            *red = "#b3261e", *gold = "#f2b01e";
}  // namespace paint

// SVG paths in pixels.
namespace shape {
inline constexpr const char *square = "M-6,-6H6V6H-6Z",
                            *circle = "M-4.5,0A4.5,4.5 0 1 0 4.5,0A4.5,4.5 0 1 0 -4.5,0Z",
                            *cross = "M-5,-3L-3,-5L0,-2L3,-5L5,-3L2,0L5,3L3,5L0,2L-3,5L-5,3L-2,0Z",
                            *diamond = "M0,-7L7,0L0,7L-7,0Z";
}  // namespace shape

// Marks are placed in the units of the axes.
struct Chart {
  struct Box {
    double x = 0, x2 = 0, y = 0, y2 = 0;
    std::string paint, tip;
  };
  struct Stair {  // of the area that has this paint; it holds until the next
    double x = 0, y = 0;
    std::string paint;
  };
  struct Line {
    double x = 0, x2 = 0, y = 0, y2 = 0;
    bool is_dashed = false;
  };
  struct Point {  // a label that finds no room is dropped, the later ones first
    double x = 0, y = 0;
    std::string paint, shape, label, tip;
  };
  struct Label {
    double x = 0, y = 0;
    std::string text;
    bool ends_there = false;
  };
  struct Key {
    std::string text, paint, shape = shape::square;
  };

  std::string title;
  std::string description;  // what it shows, for those who cannot see it too
  Axis x, y;
  int height = 120;  // pixels
  std::vector<Box> boxes;
  std::vector<Stair> steps;
  std::vector<Line> lines;
  std::vector<Point> points;
  std::vector<Label> labels;
  std::vector<Key> legend;  // a key that no mark uses is left out
  Datatable data;           // unless its section has the figures already

  // A chart of named bars: each row has its label above it.
  void add_row(std::string label);
  void add_bar(double from, double to, std::string fill, std::string tip);  // to the last row
};

struct Card {
  Tone tone = Tone::note;
  std::string badge, title, text, fix;
};

struct Panel {
  enum class Fold { never, open, closed };

  std::string title, aside;
  Fold fold = Fold::never;
  std::vector<std::string> notes;
  std::string code;  // to paste
  std::vector<Card> cards;
  std::vector<Chart> charts;  // one without marks is left out
  bool is_tiled = false;      // its charts stand side by side where there is room
  std::vector<Datatable> tables;
};

struct Section {
  std::string id, title, intro;
  std::vector<Panel> panels;  // a section without any is left out
};

struct Tile {
  std::string label, value, note;
};

struct Page {
  std::string command, title, subtitle;
  Tone tone = Tone::note;
  std::vector<std::string> verdict;
  std::vector<Tile> tiles;
  std::vector<Section> sections;
  bool has_estimates = true;
};

// "Shown: the slowest 20 of 95 statements. result.json has them all.", or nothing if all are shown.
std::string shown_of(std::size_t shown, std::string_view which, std::size_t all, std::string_view noun);

}  // namespace poolsim::html
