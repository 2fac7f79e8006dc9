-- Six months of the query log (DBQL), for `poolsim import` and the `log` workload. It only reads.
-- It has not been run on a real Teradata system. Many sites move older rows to PDCRINFO.DBQLogTbl_Hst and DBQLSqlTbl_Hst.
-- QueryText is cut at 200 characters by default; the whole text is there only if logging was begun WITH SQL.
-- Save the result as CSV with its header and with text in quotes. The statements hold your users' literals.
SELECT q.QueryID, q.SessionID, TRIM(q.UserName) AS UserName, q.DefaultDatabase, q.StartTime, q.FirstRespTime,
       q.ErrorCode, s.SqlRowNo, COALESCE(s.SqlTextInfo, q.QueryText) AS SqlTextInfo
FROM DBC.QryLogV AS q
LEFT JOIN DBC.QryLogSQLV AS s ON s.ProcID = q.ProcID AND s.QueryID = q.QueryID
WHERE CAST(q.StartTime AS DATE) >= ADD_MONTHS(CURRENT_DATE, -6)
ORDER BY q.StartTime, q.QueryID, s.SqlRowNo;
