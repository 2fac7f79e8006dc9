-- Six months of queries, for `poolsim import` and the `log` workload. It only reads.
-- It has not been run on a real Netezza system. Run it in the history database, which must collect QUERY; the 3 in
-- the tables' names is that database's version. A statement past 8 KB is cut, and poolsim counts it as truncated.
-- Save the result as CSV with its header and with text in quotes. The statements hold your users' literals.
SELECT p.opid, p.sessionid, p.username, p.dbname, p.submittime, e.finishtime,
       CASE WHEN e.status = 0 THEN 'Completed' ELSE 'Failed' END AS status, p.querytext
FROM "$hist_query_prolog_3" AS p
JOIN "$hist_query_epilog_3" AS e ON e.npsid = p.npsid AND e.npsinstanceid = p.npsinstanceid AND e.opid = p.opid
WHERE p.submittime >= ADD_MONTHS(CURRENT_DATE, -6)
ORDER BY p.submittime;
