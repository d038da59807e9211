@echo off
rem Sets up whatever is missing, then runs `spellbrink` with the same arguments.
setlocal
pushd "%~dp0.."
call :set_up
set "status=%errorlevel%"
popd
if not "%status%"=="0" goto failed
"%~dp0..\.venv\Scripts\python.exe" -P -m client %*
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0

:failed
rem After a double-click, which passes no arguments, the window would close before the error could be read.
if "%~1"=="" pause
exit /b %status%

:set_up
set "unchanged=cmp('constraints.txt', '.venv/constraints.stamp') and cmp('pyproject.toml', '.venv/pyproject.stamp')"
.venv\Scripts\python.exe -c "from filecmp import cmp; assert %unchanged%" >nul 2>&1 && exit /b 0

set "UV=uv"
where uv >nul 2>&1 && goto install
set "UV=.tools\bin\uv.exe"
if exist "%UV%" goto install
echo spellbrink: fetching uv into .tools 1>&2
py -3 -m pip install --quiet --target .tools uv || python -m pip install --quiet --target .tools uv
if exist "%UV%" goto install
echo spellbrink: this needs Python 3 or uv. Install either one, then try again. 1>&2
exit /b 1

:install
echo spellbrink: installing Python packages into .venv 1>&2
rem OneDrive refuses hard links.
set "UV_LINK_MODE=copy"
.venv\Scripts\python.exe -c "pass" >nul 2>&1 && goto install_packages
"%UV%" venv --quiet --clear --relocatable .venv || exit /b 1

:install_packages
"%UV%" pip install --quiet --python .venv --constraints constraints.txt --editable . || exit /b 1
rem The installer noted this folder's path in UTF-8, which Python 3.11 misreads. A relative path also survives a move.
for %%f in (.venv\Lib\site-packages\*spellbrink*.pth) do echo ..\..\..>"%%f"
copy /y constraints.txt .venv\constraints.stamp >nul
copy /y pyproject.toml .venv\pyproject.stamp >nul
exit /b 0
