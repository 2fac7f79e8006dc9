-- Finished requests, for `poolsim import` and the `log` workload. It only reads.
-- It has not been run on a real pool. The view keeps the last 10,000 requests, so run it often for a longer history.
-- Save the result as CSV with its header and with text in quotes. The statements hold your users' literals.
SELECT r.request_id, r.session_id, s.login_name, r.status, r.submit_time, r.start_time, r.end_time,
       r.total_elapsed_time, r.[label], r.resource_class, COALESCE(r.command2, r.command) AS command
FROM sys.dm_pdw_exec_requests AS r
LEFT JOIN sys.dm_pdw_exec_sessions AS s ON s.session_id = r.session_id
WHERE r.end_time IS NOT NULL AND r.session_id <> SESSION_ID()
ORDER BY r.submit_time;
