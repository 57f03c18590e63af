/* Included only when ccache preprocesses through a wrapper. ccache's direct
 * mode hashes each file that a line marker names, and its preprocessor mode
 * hashes the markers themselves. Neither adds anything to the program. */
#line 1 OVERTHROW_PLUGIN_PATH
#line 1 OVERTHROW_PLUGIN_HASH
