name: accountability-partner
version: 1.1.0
description: Holds you to what you said, with nightly check-ins, proof from your own tools, an honest score and real stakes.
author: The accountability-partner contributors
license: MIT
kind: standalone
requires_hermes: ">=0.19"
# Keeps pyproject.toml out of Hermes's own workspace. Hermes ships every dependency.
python_runtime: external
provides_tools:
  - promise_add
  - promise_record
  - promise_change
  - promise_drop
  - promise_lock
  - promise_prove
  - promise_enforced
  - promise_list
  - promise_checkin
  - promise_report
  - promise_history
  - promise_timezone
  # These come with a companion, and only while it is on.
  - planner_goal
  - planner_followup
  - planner_card
  - planner_commit
  - planner_decide
  - planner_status
  - follow_through
  - get_edit_log
provides_hooks:
  - pre_llm_call
  - post_llm_call
  - pre_tool_call
  - post_tool_call
  - transform_llm_output
  - pre_gateway_dispatch
  - pre_api_request
  # Likewise.
  - on_session_start
  - pre_verify
  - gateway_platform_event
provides_middleware:
  # Likewise.
  - llm_execution
