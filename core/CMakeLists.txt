# One library per folder. Each uses only the layers that it lists.

dltl_add_layer(base
    SOURCES allocator.cpp bit_vector.cpp csv_cell.cpp diagnostic.cpp input_file.cpp installation.cpp
            json_file.cpp line_blocks.cpp number_text.cpp output_files.cpp parallel.cpp regex.cpp
            string_pool.cpp suggestions.cpp text.cpp)
target_link_libraries(dltl_base PRIVATE ZLIB::ZLIB FastFloat::fast_float PUBLIC Threads::Threads)
target_compile_definitions(dltl_base PRIVATE ZLIB_CONST)
foreach(part data private python)
    dltl_installed_way(to_${part} "${program_folder}" "${${part}_folder}")
endforeach()
set_source_files_properties(base/installation.cpp PROPERTIES COMPILE_DEFINITIONS
    "DLTL_TO_DATA=\"${to_data}\";DLTL_TO_PRIVATE=\"${to_private}\";DLTL_TO_PYTHON=\"${to_python}\"")

dltl_add_layer(log USES base
    SOURCES assembly.cpp date_format.cpp dates.cpp display.cpp event_log.cpp excerpt.cpp export.cpp
            import.cpp import_choices.cpp lifecycle_filter.cpp load.cpp sheet.cpp trace_order.cpp
            value.cpp
            csv/csv_evidence.cpp csv/csv_mapping.cpp csv/csv_numbers.cpp csv/csv_reader.cpp
            csv/csv_records.cpp csv/csv_roles.cpp csv/csv_traces.cpp csv/csv_types.cpp
            csv/csv_writer.cpp
            mod/event_table.cpp mod/mod_cells.cpp mod/mod_reader.cpp mod/mod_writer.cpp
            xes/xes_cell.cpp xes/xes_classifier.cpp xes/xes_columns.cpp xes/xes_parser.cpp
            xes/xes_reader.cpp xes/xes_tables.cpp xes/xes_writer.cpp)
target_include_directories(dltl_log SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(dltl_log PRIVATE EXPAT::EXPAT ${CSV_LIBRARY})

dltl_add_layer(formula USES base
    SOURCES brackets.cpp formula.cpp glossary.cpp lexer.cpp mutations.cpp outline.cpp parser.cpp
            printer.cpp shapes.cpp spelling.cpp syntax_errors.cpp)

dltl_add_layer(expr USES base log formula
    SOURCES arithmetic.cpp builtins.cpp collections.cpp comparison.cpp compile.cpp
            compile_calls.cpp container_methods.cpp context.cpp delegation.cpp escapes.cpp
            evaluate.cpp expression.cpp letter_case.cpp names.cpp python_lexer.cpp python_parser.cpp
            quoting.cpp string_methods.cpp supplier.cpp)

dltl_add_layer(engine USES base log formula expr
    SOURCES activations.cpp binding.cpp breaches.cpp candidate_tree.cpp check_state.cpp checker.cpp
            closed_evaluator.cpp fast_engine.cpp freeze.cpp kernels.cpp key_groups.cpp leaves.cpp
            naive.cpp partner_index.cpp plan.cpp planner.cpp proof.cpp relation.cpp spread.cpp
            truth_cache.cpp verdicts.cpp walker.cpp)

dltl_add_layer(rules USES base log formula expr engine
    SOURCES condition_parser.cpp conditions.cpp constraint.cpp declare_file.cpp filters.cpp
            ranking.cpp sentences.cpp templates.cpp)

dltl_add_layer(insight USES base log formula expr engine
    SOURCES comparison.cpp comparison_words.cpp contrast.cpp counts_text.cpp data_hopes.cpp
            data_words.cpp explanation.cpp phrases.cpp similar_rules.cpp truncation.cpp vacuity.cpp)

dltl_add_layer(graph USES base log expr
    SOURCES files.cpp knowledge_graph.cpp lexer.cpp query_module.cpp query_proposition.cpp store.cpp
            store_builder.cpp term.cpp
            query/arguments.cpp query/definitions.cpp query/filter_parser.cpp query/filters.cpp
            query/literals.cpp query/matcher.cpp query/paths.cpp query/pattern_parser.cpp
            query/query.cpp query/regexes.cpp query/slips.cpp query/token_reader.cpp
            query/triple_matching.cpp
            read/document_reader.cpp read/line_reader.cpp read/load.cpp read/raptor.cpp
            read/xml_check.cpp)
target_link_libraries(dltl_graph PRIVATE EXPAT::EXPAT PkgConfig::Raptor)

dltl_add_layer(model USES base log formula expr engine
    SOURCES dead_ends.cpp decision_diagrams.cpp equivalence.cpp hoa.cpp map_space.cpp
            model_check.cpp monitor.cpp petri_net.cpp pnml_reader.cpp probability.cpp
            process_map.cpp process_model.cpp search.cpp simulation.cpp state_space.cpp
            synthea_log.cpp synthea_module.cpp xml_tree.cpp)
# For <dltl/state_space.h>, which has no code behind it.
target_include_directories(dltl_model PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)

# It is linked into programs, which bring the interpreter, and into the module, which finds it there.
dltl_add_layer(python USES base log expr graph
    SOURCES conversion.cpp graph_access.cpp interpreter.cpp python_supplier.cpp)
target_link_libraries(dltl_python PRIVATE pybind11::headers Python3::Module)
set(python ${Python3_EXECUTABLE})
if(SKBUILD) # pip may reuse the wheel in another environment than the one that built it.
    file(REAL_PATH ${python} python)
endif()
target_compile_definitions(dltl_python PRIVATE DLTL_PYTHON_EXECUTABLE="${python}")
set_target_properties(dltl_python PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_library(dltl_embedded_python INTERFACE)
target_link_libraries(dltl_embedded_python INTERFACE dltl_python Python3::Python)
add_dependencies(dltl_embedded_python dltl_module)

dltl_add_layer(session USES base log formula expr engine rules insight graph model
    SOURCES answers.cpp commands.cpp completion.cpp declared_rules.cpp file_kinds.cpp
            graph_questions.cpp log_text.cpp macro_definitions.cpp macros.cpp proposition_files.cpp
            reply_text.cpp results.cpp rule_results.cpp script.cpp session.cpp session_analysis.cpp
            model_results.cpp session_model.cpp shell.cpp snippets.cpp statement.cpp workspace.cpp)

dltl_add_layer(report USES base log formula expr engine rules insight graph model session
    SOURCES bands.cpp breakdown.cpp chart.cpp event_graph.cpp html_report.cpp log_profile.cpp
            markup.cpp report.cpp result_files.cpp svg_charts.cpp trace_rows.cpp)

dltl_add_layer(cross USES base log formula expr engine rules insight graph model python session
    SOURCES cases.cpp command_template.cpp random_conditions.cpp random_formulas.cpp shrinking.cpp
            tool.cpp tool_runner.cpp trial.cpp verdict_file.cpp)
# dltl-gen uses only these, and would need Python if they shared a batch with the rest.
set_source_files_properties(cross/random_conditions.cpp cross/random_formulas.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The stable interface, for programs outside this tree.
dltl_add_layer(api USES base log engine model SOURCES dltl.cpp model.cpp)
target_include_directories(dltl_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
target_compile_features(dltl_api PUBLIC cxx_std_20)
add_library(dltl::dltl ALIAS dltl_api)

add_subdirectory(bindings)
