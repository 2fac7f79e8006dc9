-- Rows and space of every table, for `poolsim import`. It only reads. It has not been run on a real Teradata system.
-- Put your databases in place of MY_DATABASE, and save the result as CSV with its header.
-- RowCount is as of the last COLLECT STATISTICS. Where it is NULL, poolsim estimates the rows from the space.
SELECT TRIM(z.DatabaseName) AS DatabaseName, TRIM(z.TableName) AS TableName,
       CAST(n.RowCount AS BIGINT) AS RowCount, CAST(z.Bytes_ AS BIGINT) AS CurrentPerm
FROM (SELECT DatabaseName, TableName, SUM(CurrentPerm) AS Bytes_ FROM DBC.TableSizeV GROUP BY 1, 2) AS z
JOIN DBC.TablesV AS t ON t.DatabaseName = z.DatabaseName AND t.TableName = z.TableName
LEFT JOIN (SELECT DatabaseName, TableName, RowCount FROM DBC.StatsV
           QUALIFY ROW_NUMBER() OVER (PARTITION BY DatabaseName, TableName ORDER BY LastCollectTimeStamp DESC) = 1) AS n
  ON n.DatabaseName = z.DatabaseName AND n.TableName = z.TableName
WHERE t.TableKind IN ('T', 'O') AND z.DatabaseName IN ('MY_DATABASE');
