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
  - promise_command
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
# The Settings page of Hermes 0.22. It writes past the plugin's checks, so those are made on reading.
config_schema:
  checkin_at: {type: str, default: "21:00", label: Check-in, description: When you are asked about the day.}
  receipt_at: {type: str, default: "18:00", label: Weekly report, description: The time on the week's last day.}
  warn_at: {type: str, default: "09:00", label: Warnings, description: "When you hear of a promise at risk, or none."}
  quiet_hours: {type: str, default: none, label: Quiet hours, description: "Such as 22:00-07:00, or none."}
  timezone: {type: str, default: none, label: Time zone, description: "Such as Europe/Berlin, or none for Hermes's."}
  language:
    type: str
    default: auto
    label: Language
    description: With auto, Hermes's language, or else that of your first promise.
    choices: [auto, en, de, es, fr, it, pt, zh]
  day_ends_at: {type: str, default: "00:00", label: Day ends, description: "Up to 11:59, if you stay up late."}
  week_starts:
    type: str
    default: monday
    label: Week starts
    choices: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  report_chart: {type: bool, default: true, label: Chart in the report}
  coach: {type: bool, default: true, label: A proposal at the end of the report}
  monthly_cap:
    type: str
    default: none
    label: Monthly cap
    description: The most that is paid unasked in a month, such as 50 USD. A lock keeps the cap that it began with.
  pay_after:
    type: str
    default: 12h
    label: Pay after
    description: How long you have to correct a debt before a lock pays it, from 0m to 3d.
  proof_tools:
    type: list
    default: []
    label: Proof tools
    description: Tools that the plugin may call by itself, without Hermes's approvals.
  reader: {type: bool, default: true, label: Reader, description: Your model reads what is not put plainly.}
  reader_model: {type: str, default: none, label: Reader's model, description: "Another model of your provider, or none."}
  reader_seconds: {type: int, default: 20, label: Reader's deadline, description: "In seconds, up to 99."}
  reader_trial: {type: bool, default: true, label: Reader's trial, description: A model is tried before it is trusted.}
  planner: {type: bool, default: false, label: Planner, description: "Goals, follow-ups and decisions. Needs a restart."}
  follow_through: {type: bool, default: false, label: Follow-through, description: Holds the agent to its word. Needs a restart.}
  edit_log: {type: bool, default: false, label: Edit log, description: What the agent changed. Needs a restart.}
  mood: {type: bool, default: false, label: Mood, description: The agent's tone follows your days. Needs a restart.}
  pulse_every: {type: str, default: 5m, label: "Planner: pulse", description: How often it looks for what is due.}
  card_timeout: {type: str, default: 1h, label: "Planner: card timeout", description: When a card is asked again.}
  stale_after: {type: str, default: 3d, label: "Planner: stale after", description: When a still week goal gets a nudge.}
  max_items: {type: int, default: 5, label: "Planner: most items"}
  brief_at: {type: str, default: "08:00", label: "Planner: morning brief", description: "A time, or none."}
  deliver: {type: str, default: none, label: "Planner: deliver to", description: "Such as telegram:123456, or none."}
  max_nudges: {type: int, default: 2, label: "Follow-through: most nudges"}
