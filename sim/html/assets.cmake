# What report.html carries: its template, style and script, and Vega.

find_path(VEGA_DIR vega-view.min.js PATHS /usr/share/javascript/vega REQUIRED)
find_file(VEGA_LICENCE copyright PATHS /usr/share/doc/libjs-vega NO_DEFAULT_PATH REQUIRED)
find_path(MUSTACHE_DIR kainjow/mustache.hpp REQUIRED)
target_include_directories(html SYSTEM PRIVATE ${MUSTACHE_DIR})

# Debian has Vega's modules and no bundle of them. These are the ones that the charts need, each after those
# that it requires.
set(bundle "const vegaModules = {};\n")
foreach(module util time format loader dataflow statistics scale canvas scenegraph expression selection functions
               event-selector parser runtime view transforms view-transforms encode label interpreter)
  file(READ ${VEGA_DIR}/vega-${module}.min.js source)
  string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" source "${source}")
  string(REGEX REPLACE "^selection$" "selections" module ${module}) # as the others call it
  string(APPEND bundle "((exports, module, require) => {\n${source}})"
                       "(vegaModules['vega-${module}'] = {}, {}, name => vegaModules[name]);\n")
endforeach()
file(CONFIGURE OUTPUT vega.js CONTENT "@bundle@" @ONLY)

# Vega's notice leaves out the parts of D3 that Debian bundles with it.
file(READ ${VEGA_LICENCE} vega_notice)
file(READ ${CMAKE_CURRENT_LIST_DIR}/assets/d3.txt d3_notice)
file(CONFIGURE OUTPUT notices.txt CONTENT "@vega_notice@\n@d3_notice@" @ONLY)

poolsim_embed(vega_js ${PROJECT_BINARY_DIR}/vega.js)
poolsim_embed(vega_licence ${PROJECT_BINARY_DIR}/notices.txt)
poolsim_embed(page_template ${CMAKE_CURRENT_LIST_DIR}/assets/page.mustache)
poolsim_embed(table_template ${CMAKE_CURRENT_LIST_DIR}/assets/table.mustache)
poolsim_embed(page_css ${CMAKE_CURRENT_LIST_DIR}/assets/page.css)
poolsim_embed(page_js ${CMAKE_CURRENT_LIST_DIR}/assets/page.js)
poolsim_embed(chart_spec ${CMAKE_CURRENT_LIST_DIR}/assets/chart.vg.json)
